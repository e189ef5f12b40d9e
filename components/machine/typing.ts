import { html, type TemplateResult } from "lit";
import { machineKey } from "../../host/player/pc-keys.ts";
import type { Key } from "../../roms/contracts/ports.ts";
import { isModifier, keysOfPress } from "./key-map.ts";
import type { Player } from "./player.ts";

/** Brings keys to a machine: from a real keyboard, a phone's, the drawn one and the clipboard. */
export class Typing {
  /** The keys that are down, by physical key or pointer: Shift may change `event.key` between down and up. */
  private readonly held = new Map<string | number, Key>();
  /** What a phone's keyboard has put in the field, and may yet revise. */
  private composed = "";
  /** Presses that came before the machine was on. */
  private early: KeyboardEvent[] = [];

  constructor(private readonly player: Player) {}

  press(holder: string | number, key: Key): void {
    if (this.held.get(holder) !== key) this.release(holder);
    this.held.set(holder, key);
    this.player.act((session) => session.machine.keyDown(key));
    if (!isModifier(key)) this.player.playOn();
  }

  release(holder: string | number): void {
    const key = this.held.get(holder);
    this.held.delete(holder);
    if (key !== undefined) this.player.act((session) => session.machine.keyUp(key));
  }

  tap(key: Key): void {
    this.press("tap", key);
    this.release("tap");
  }

  readonly releaseAll = (): void => {
    for (const holder of this.held.keys()) this.release(holder);
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const { facts } = this.player;
    if (!facts || this.early.length > 0) return this.typeOnceStarted(event);
    const keys = keysOfPress(event, facts, hasSelection());
    const key = keys.at(-1);
    if (key === undefined) return;
    if (isModifier(key)) return this.hold(event.code, key);
    // A sign that needs Shift on a PC may not on the machine. And a prefix that is still held would pass for a repeat.
    const hasPrefix = keys.length > 1;
    if (hasPrefix || /^[^a-z\s]$/i.test(key))
      for (const shift of ["ShiftLeft", "ShiftRight"]) this.release(shift);
    event.preventDefault();
    // A page's own shortcuts must not fire while its reader types a program.
    event.stopPropagation();
    // A busy machine drops the repeats of the last key, which would leave their prefixes alone.
    if (hasPrefix && event.repeat) return;
    for (const prefix of keys.slice(0, -1)) this.tap(prefix);
    this.press(event.code, key);
  };

  readonly onKeyUp = (event: KeyboardEvent): void => this.release(event.code);

  /** Several lines are a listing, and go the same way as a file. Less than that is typed. */
  readonly onPaste = (event: ClipboardEvent): void => {
    event.preventDefault();
    this.paste(event.clipboardData?.getData("text/plain") ?? "");
  };

  paste(text: string): void {
    const { player } = this;
    if (/[\r\n]/.test(text.trim())) return player.offer([{ name: "pasted listing", text }]);
    player.act((session) => session.typeText(text));
    player.playOn();
  }

  /** The field that has the focus. It makes a phone show its keyboard, which sends text and not key events. */
  renderField(label: string): TemplateResult {
    return html`<textarea
      aria-label=${label}
      autocapitalize="off"
      autocomplete="off"
      autocorrect="off"
      spellcheck="false"
      @beforeinput=${this.onBeforeInput}
      @input=${this.onInput}
      @compositionend=${this.onInput}
    ></textarea>`;
  }

  private typeOnceStarted(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || !/^(.|Enter|Backspace)$/u.test(event.key)) return;
    event.preventDefault();
    if (this.early.push(event) > 1) return;
    const typeAll = (): void => {
      const { facts } = this.player;
      for (const press of this.early.splice(0))
        for (const key of facts ? keysOfPress(press, facts, false) : []) this.tap(key);
    };
    this.player.attempts.current.then(typeAll, typeAll);
  }

  private hold(holder: string, key: Key): void {
    this.held.set(holder, key);
    this.player.act((session) => session.machine.hold(key));
  }

  /** The field is mostly empty, and deleting from an empty field fires no `input`. */
  private readonly onBeforeInput = ({ inputType, target }: InputEvent): void => {
    if (inputType === "deleteContentBackward" && (target as HTMLTextAreaElement).value === "")
      this.backspace();
  };

  private backspace(): void {
    const key = machineKey("Backspace", this.player.facts?.keyNames ?? []);
    if (key) this.tap(key);
  }

  private readonly onInput = (event: InputEvent): void => {
    const field = event.target as HTMLTextAreaElement;
    const [before, now] = [[...this.composed], [...field.value]];
    let kept = 0;
    while (kept < before.length && before[kept] === now[kept]) kept++;
    for (let count = before.length; count > kept; count--) this.backspace();
    const added = now.slice(kept).join("");
    const turnsCase = this.player.facts?.shiftGivesLowerCase && added === added.toLowerCase();
    const live = added.length === 1 ? this.player.facts?.liveKeys?.[added] : undefined;
    if (live) for (const key of live) this.tap(key);
    else if (added !== "") this.paste(turnsCase ? added.toUpperCase() : added);
    if (!event.isComposing) field.value = "";
    this.composed = field.value;
  };
}

export function hasSelection(): boolean {
  return (getSelection()?.toString() ?? "") !== "";
}
