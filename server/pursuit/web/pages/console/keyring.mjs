// The keys that this browser holds. They are kept out of the address bar, where a shared screen would show them.

const stored = (/** @type {string} */ name) => localStorage.getItem(`pursuit.${name}`) ?? "";

export const keyring = {
  get lastTable() {
    return stored("table");
  },

  get host() {
    return stored("host");
  },

  set host(key) {
    localStorage.setItem("pursuit.host", key);
  },

  /**
   * The fragment holds the referee's key and, after an `&`, perhaps the host's.
   * @param {string} table
   * @returns {string}
   */
  open(table) {
    const [, key, host] = location.hash.match(/^#([^&]*)&?(.*)/) ?? [];
    history.replaceState(null, "", location.pathname + location.search);
    if (host) this.host = decodeURIComponent(host);
    return key || stored(`key.${table}`);
  },

  /**
   * @param {string} table
   * @param {string} key One that the service has accepted.
   */
  keep(table, key) {
    localStorage.setItem(`pursuit.key.${table}`, key);
    localStorage.setItem("pursuit.table", table);
  },

  /** @param {string} table */
  forget(table) {
    if (this.lastTable === table) localStorage.removeItem("pursuit.table");
  },
};
