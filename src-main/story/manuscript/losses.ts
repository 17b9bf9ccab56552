import { isSceneBreak } from '@shared/prose/document'
import { sentenceChanges, sharedEnds, type Sentence } from '@shared/prose/removed'
import { hashOf } from '../../store/ids'
import type { Store } from '../../store/store'

// Which sentences a save loses. Every sentence that leaves the text is a loss, but for three kinds:
// - one that grew, and so is still there inside a longer one;
// - one into which the author went on typing at the caret;
// - one that was only a step: the last save made it, a moment ago, and this one goes on with it.
// The words that stood inside such a sentence are owed, and the save that breaks them is a loss after all.

/** A sentence that has been saved for this long has stood. */
const standingMs = 2000
/** The most characters that an unfinished sentence may gain or lose between two steps, however short it is. */
const fewKeys = 12
/** A save that changes more sentences than this was no typing. */
const fewSentences = 3

/** What the last save of a text did. Where that is not known, as after a restart, every sentence has stood. */
interface LastSave {
  hash: string
  at: number
  caret: number
  steps: string[]
  owed: string[]
}

const lastSaves = new WeakMap<Store, Map<string, LastSave>>()

const isFinished = (sentence: string): boolean => /[。！？.!?]["”’」』）)]*$/.test(sentence)

/** Whether typing would lead from one sentence to the other. */
function isStepApart(one: string, other: string): boolean {
  const [start, end] = sharedEnds(one, other)
  const apart = Math.max(one.length, other.length) - start - end
  return apart <= start + end || (apart <= fewKeys && !isFinished(one) && !isFinished(other))
}

export interface Loss extends Sentence {
  /** The words in it that stood and are now gone. History must hold each of them. */
  owed: string[]
}

export interface Save {
  /** Names the text among all of its library. */
  key: string
  old: string
  text: string
  /** Only the author's typing has steps. */
  typed: boolean
}

/** Tell it of each save of a text, in order. */
export function lossesOf(store: Store, { key, old, text, typed }: Save): Loss[] {
  const saves = lastSaves.get(store) ?? new Map<string, LastSave>()
  lastSaves.set(store, saves)
  const known = saves.get(key)
  const last = typed && known?.hash === hashOf(old) ? known : undefined
  const now = Date.now()
  const { gone, came, grew } = sentenceChanges(old, text)
  const keyed = typed && Math.max(gone.length, came.length) <= fewSentences
  const isStep = (sentence: string, others: string[]) => [...others, ''].some((other) => isStepApart(sentence, other))

  const recent = keyed && last && now >= last.at && now - last.at < standingMs ? last : undefined
  const caret = last?.caret ?? 0
  const typedOn = text.length > old.length && text.startsWith(old.slice(0, caret)) && text.endsWith(old.slice(caret))
  function standingIn({ from, to, text: sentence }: Sentence): string[] {
    if (recent?.steps.includes(sentence) && isStep(sentence, came))
      return recent.owed.filter((words) => sentence.includes(words))
    if (grew(sentence) || !typedOn || caret <= from || caret >= to) return [sentence]
    return [old.slice(from, caret).trim(), old.slice(caret, to).trim()]
  }
  const left = gone.filter((each) => !isSceneBreak(each.text)).map((each) => ({ ...each, owed: standingIn(each) }))

  const before = gone.map((each) => each.text)
  saves.set(key, {
    hash: hashOf(text),
    at: now,
    caret: keyed ? text.length - sharedEnds(old, text)[1] : 0,
    steps: keyed ? came.filter((sentence) => isStep(sentence, before)) : [],
    owed: keyed ? left.flatMap(({ owed }) => owed.filter(grew)) : [],
  })
  return left
    .map((each) => ({ ...each, owed: each.owed.filter((words) => !grew(words)) }))
    .filter(({ owed }) => owed.length > 0)
}

/** Whether passages that History has already hold all that these losses owe. */
export function areHeldBy(losses: readonly Loss[], passages: readonly { text: string }[]): boolean {
  const held = passages.map(({ text }) => text).join('\n')
  let from = 0
  // They come in the text's order, so each is nearly always found right after the last.
  return losses.every(({ owed }) =>
    owed.every((words) => (from = held.indexOf(words, from)) >= 0 || (from = held.indexOf(words)) >= 0),
  )
}
