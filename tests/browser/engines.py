"""Firefox and WebKit, through Selenium, since Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import ElementNotInteractableException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 60
# Not WebDriver's own visibility and text, which WebKit's fails to read from some elements.
FIND = """
    const [selector, words] = arguments;
    return [...document.querySelectorAll(selector)]
        .find((one) => one.getClientRects().length && one.innerText.includes(words));
"""
NOTE_ERRORS = """
    window.errors = [];
    addEventListener("error", ({ message }) => errors.push(message));
    addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


def program(name, folder=None):
    if path := shutil.which(name, path=folder):
        return path
    give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return give_up(f"{name} is not installed.")


@contextmanager
def firefox():
    """Gives a function that starts one."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program(os.environ.get("FIREFOX", "firefox-esr"))
    options.add_argument("--headless")
    driver = program("geckodriver")
    yield lambda: webdriver.Firefox(options, webdriver.FirefoxService(driver))


@contextmanager
def webkit():
    """Gives a function that starts one. It has no headless mode."""
    driver = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    folders = os.pathsep.join(map(str, Path("/usr/lib").glob("*/webkit2gtk-*")))
    options.binary_location = program("MiniBrowser", folders)
    options.add_argument("--automation")
    with virtual_screen() as display:
        unproxied = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        environment = unproxied | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        yield lambda: webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService(driver, env=environment)
        )


@contextmanager
def virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class Screen:
    """One browser. Each step waits until it can be taken, as Playwright's do."""

    def __init__(self, driver, server, device):
        self.driver = driver
        self.origin = f"http://127.0.0.1:{server.port}"
        driver.set_window_size(**device["viewport"])

    def open(self, path):
        self.driver.get(self.origin + path)
        self.driver.execute_script(NOTE_ERRORS)
        self.find("body[data-ready]")

    @property
    def errors(self):
        return self.driver.execute_script("return errors")

    def shows(self, selector):
        return bool(self.driver.execute_script(FIND, selector, ""))

    def find(self, selector, words=""):
        return self._once_shown(selector, words, lambda element: None)

    def press(self, selector, words=""):
        self._once_shown(selector, words, lambda element: element.click())

    def keys(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def _once_shown(self, selector, words, act):
        def attempt(driver):
            if element := driver.execute_script(FIND, selector, words):
                act(element)
            return element

        redrawn = [StaleElementReferenceException, ElementNotInteractableException]
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, redrawn)
        return wait.until(attempt, f"No {selector} with “{words}”")
