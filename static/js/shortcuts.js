// Whether one-key shortcuts are on, which this device remembers for every page.
import { lasting } from "./stores.js";

const KEYS_OFF = "tiltyard-keys-off";

export const areKeysOn = () => !lasting.get(KEYS_OFF);
export const switchKeys = () => lasting.set(KEYS_OFF, areKeysOn() ? "yes" : "");
