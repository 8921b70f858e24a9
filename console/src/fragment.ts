/**
 * Reads a parameter of the address's fragment and removes it from the address bar and from this history entry.
 * Links carry their parameters there because browsers never send a fragment, so it reaches no access log.
 */
export function takeFromFragment(name: string): string | null {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const value = parameters.get(name);
  if (value !== null) {
    parameters.delete(name);
    const address = new URL(location.href);
    address.hash = parameters.toString();
    history.replaceState(history.state, "", address);
  }
  return value;
}
