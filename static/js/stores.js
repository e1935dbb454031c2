// The browser's storage, which may be full or forbidden. What it refuses is kept in memory, for as
// long as the page stays open.

/** @param {() => Storage} open Even to ask for it can throw. */
function store(open) {
  /** @type {Map<string, string>} */
  const refused = new Map();

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   * @returns {T | undefined}
   */
  function attempt(use) {
    try {
      return use(open());
    } catch {
      return undefined;
    }
  }

  return {
    /** @type {(name: string) => string | null} */
    get: (name) => refused.get(name) ?? attempt((storage) => storage.getItem(name)) ?? null,

    /** @type {(name: string, value: string) => void} */
    set(name, value) {
      refused.set(name, value);
      attempt((storage) => {
        storage.setItem(name, value);
        refused.delete(name);
      });
    },

    /** @type {(name: string) => void} */
    remove(name) {
      refused.delete(name);
      attempt((storage) => storage.removeItem(name));
    },

    names: () => [...new Set([...(attempt(Object.keys) ?? []), ...refused.keys()])],

    /** @type {(name: string) => boolean} */
    isOnlyInMemory: (name) => refused.has(name),
  };
}

export const lasting = store(() => localStorage);
export const forThisTab = store(() => sessionStorage);
