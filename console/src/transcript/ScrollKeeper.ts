const NEAR_END_PX = 4;

/**
 * Holds what the reader is looking at still while rows come, go and grow around it. Browsers' own scroll anchoring
 * stops at the very top, which is just where earlier turns are added.
 */
export class ScrollKeeper {
  /** Whether the last row is the transcript's last, so that a reader who is at the end should stay there. */
  #endIsLoaded = false;
  #atEnd = false;
  #anchor: { row: HTMLElement; top: number; fromEdge: number } | undefined;
  #scroller: HTMLElement | undefined;
  /** Where this last put the view. A scroll event that finds it still there is not the reader's. */
  #placedAt: number | undefined;

  /** A ref for the scrolling element, whose one child holds the rows. */
  attach = (scroller: HTMLElement | null) => {
    if (!scroller?.firstElementChild) return;
    this.#scroller = scroller;
    const observer = new ResizeObserver(() => this.#restore());
    observer.observe(scroller);
    observer.observe(scroller.firstElementChild);
    const follow = () => this.#follow();
    const settle = () => this.#holdFirstRow();
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    scroller.addEventListener("scroll", follow, options);
    // Someone who opens a note wants it to stay where it is, more than they want to stay at the end.
    scroller.addEventListener("click", settle, options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  };

  rowsChanged(endIsLoaded: boolean): void {
    this.#endIsLoaded = endIsLoaded;
    this.#restore();
    if (!this.#anchor?.row.isConnected) this.#follow();
  }

  /** The last turn, and not the far end of the snapshot that may follow it. */
  goToLatest(): void {
    const row = [...(this.#scroller?.querySelectorAll<HTMLElement>("[data-turn]") ?? [])].at(-1);
    if (row?.nextElementSibling) return this.goTo(row, row.nextElementSibling, 0.7);
    this.#atEnd = true;
    this.#restore();
  }

  /** Puts `part` of a row some way down the view, from 0 at its top to 1 at its bottom. */
  goTo(row: HTMLElement, part: Element, down: number): void {
    if (!this.#scroller) return;
    const below = part.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
    const wanted = this.#scroller.clientHeight * down;
    this.#anchor = { row, top: Number.NaN, fromEdge: row.offsetTop - this.#scroller.scrollTop - below + wanted };
    this.#atEnd = false;
    this.#restore();
  }

  #restore(): void {
    const scroller = this.#scroller;
    const anchor = this.#anchor;
    if (!scroller) return;
    if (this.#atEnd) scroller.scrollTop = scroller.scrollHeight;
    else if (anchor?.row.isConnected && anchor.row.offsetTop !== anchor.top) {
      anchor.top = anchor.row.offsetTop;
      scroller.scrollTop = anchor.top - anchor.fromEdge;
    } else return;
    this.#placedAt = scroller.scrollTop;
  }

  #follow(): void {
    if (!this.#scroller || this.#scroller.scrollTop === this.#placedAt) return;
    this.#placedAt = undefined;
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    this.#holdFirstRow();
    this.#atEnd = this.#endIsLoaded && scrollTop > 0 && scrollHeight - clientHeight - scrollTop < NEAR_END_PX;
  }

  #holdFirstRow(): void {
    if (!this.#scroller) return;
    const { scrollTop } = this.#scroller;
    this.#atEnd = false;
    const rows = [...this.#scroller.querySelectorAll<HTMLElement>("[data-turn]")];
    const row = rows.find(({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > scrollTop) ?? rows.at(-1);
    this.#anchor = row && { row, top: row.offsetTop, fromEdge: row.offsetTop - scrollTop };
  }
}
