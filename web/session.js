// The name and the password that this tab joins with. They outlast a reload, and never stay in the address bar.

export function takeFragment() {
  // In a link, "+" stands for itself.
  const fragment = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}

/**
 * Returns those of the link, or else those from before a reload.
 * @param {URLSearchParams} fragment
 */
export function loginFrom(fragment) {
  for (const part of ["name", "password"]) {
    const given = fragment.get(part);
    if (given !== null) sessionStorage.setItem(part, given);
  }
  return { name: sessionStorage.getItem("name") ?? "", password: sessionStorage.getItem("password") ?? "" };
}

/**
 * @param {string} name
 * @param {string} password
 */
export function remember(name, password) {
  sessionStorage.setItem("name", name);
  sessionStorage.setItem("password", password);
  // The browser may otherwise clear the key away when its disk is short.
  navigator.storage?.persist?.().catch(() => {});
}

/** A reload then shows the welcome. */
export function forgetName() {
  sessionStorage.removeItem("name");
}
