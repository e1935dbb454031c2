// Whether one-key shortcuts are on, which this device remembers for every page.
const KEYS_OFF = "tiltyard-keys-off";

export const areKeysOn = () => !localStorage.getItem(KEYS_OFF);
export const switchKeys = () => localStorage.setItem(KEYS_OFF, areKeysOn() ? "yes" : "");
