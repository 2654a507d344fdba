/** No result of `mix`, which has 31 bits. */
const EMPTY = 0x7fffffff;

/** A set of hashes by linear probing. An audit looks up many millions, which takes a `Set` several times as long. */
export class KeySet {
  size = 0;
  private slots = new Int32Array(1024).fill(EMPTY);

  has(key: number): boolean {
    return this.slots[this.slotOf(key)] === key;
  }

  add(key: number): void {
    if (this.has(key)) return;
    if (4 * ++this.size > this.slots.length) {
      const old = this.slots;
      this.slots = new Int32Array(2 * old.length).fill(EMPTY);
      for (const one of old) if (one !== EMPTY) this.slots[this.slotOf(one)] = one;
    }
    this.slots[this.slotOf(key)] = key;
  }

  private slotOf(key: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let at = (key ^ (key >> 15)) & mask;
    while (slots[at] !== key && slots[at] !== EMPTY) at = (at + 1) & mask;
    return at;
  }
}
