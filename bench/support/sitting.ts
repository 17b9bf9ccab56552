import { mock } from 'node:test'
import type { Client } from '@shared/contract'
import { newBlockId, type Doc } from '@shared/prose/document'
import { sentenceSpans } from '@shared/prose/sentences'
import { sentencesOf } from '@shared/prose/sentences'

const saveDelayMs = 600
/** An input method confirms a word of two characters in about this long. */
const wordMs = 1500
/** Held down, Backspace takes this many characters between two saves. */
const heldKey = 18

/**
 * An author who types Chinese prose into a chapter by the word, on a simulated clock, with an autosave 0.6 s after each
 * change. They pause after clauses and sentences. One word in 20 is mistyped and mended; after one sentence in 5 a word
 * of an earlier sentence is changed, after one in 10 the last sentence is backspaced away, and after one in 30 an earlier
 * one is deleted.
 */
export class Sitting {
  elapsedMs = 0
  saves = 0
  typed = 0
  readonly #paragraphs = [{ id: newBlockId(), text: '' }]
  readonly #startedAt = Date.now()
  #revision = 1
  #seed = 1

  constructor(
    private readonly call: Client,
    private readonly ref: { workId: string; chapterId: string },
    private readonly source: Iterator<string, undefined>,
  ) {}

  /** Goes on, a paragraph at a time, until this much time has passed since the start. */
  async until(elapsedMs: number): Promise<void> {
    mock.timers.enable({ apis: ['Date'], now: this.#startedAt + this.elapsedMs })
    try {
      while (this.elapsedMs < elapsedMs) {
        for (const sentence of sentencesOf(this.source.next().value ?? '')) {
          if (this.elapsedMs < elapsedMs) await this.#write(sentence)
        }
        this.#paragraphs.push({ id: newBlockId(), text: '' })
      }
    } finally {
      mock.timers.reset()
    }
  }

  #below(count: number): number {
    this.#seed = (this.#seed * 48_271) % 2_147_483_647
    return this.#seed % count
  }

  async #edit(at: number, change: (text: string) => string, afterMs: number): Promise<void> {
    const paragraph = this.#paragraphs.at(at)
    if (!paragraph) return
    paragraph.text = change(paragraph.text)
    mock.timers.setTime(this.#startedAt + (this.elapsedMs += afterMs))
    const content = this.#paragraphs.map(({ id, text }): Doc['content'][number] => {
      return { type: 'paragraph', attrs: { id }, ...(text && { content: [{ type: 'text', text }] }) }
    })
    const doc = { type: 'doc' as const, content }
    this.#revision = (await this.call('chapters.save', { ...this.ref, baseRevision: this.#revision, doc })).revision
    this.saves++
  }

  async #write(sentence: string): Promise<void> {
    for (const word of sentence.match(/.{1,2}/gu) ?? []) {
      if (this.#below(20) === 0) {
        await this.#edit(-1, (text) => `${text}错字`, wordMs)
        await this.#edit(-1, (text) => text.slice(0, -2), saveDelayMs * (1 + this.#below(5)))
      }
      await this.#edit(-1, (text) => text + word, wordMs)
      this.typed += word.length
      if (word.includes('，')) this.elapsedMs += this.#below(5000)
    }
    this.elapsedMs += this.#below(15_000)

    if (this.#below(10) === 0) {
      for (let left = sentence.length; left > 0; left -= heldKey)
        await this.#edit(-1, (text) => text.slice(0, -Math.min(left, heldKey)), saveDelayMs)
    }
    const at = this.#below(this.#paragraphs.length)
    const spans = sentenceSpans(this.#paragraphs[at]?.text ?? '')
    const { from, to } = spans[this.#below(spans.length || 1)] ?? { from: 0, to: 0 }
    if (this.#below(30) === 0) await this.#edit(at, (text) => text.slice(0, from) + text.slice(to), 5000)
    else if (this.#below(5) === 0 && to - from > 4) {
      const place = from + this.#below(to - from - 3)
      await this.#edit(at, (text) => text.slice(0, place) + text.slice(place + 2), 5000)
      await this.#edit(at, (text) => text.slice(0, place) + sentence.slice(0, 2) + text.slice(place), wordMs)
    }
  }
}
