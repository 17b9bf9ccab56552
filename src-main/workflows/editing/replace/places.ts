import type { Args, Output } from '@shared/contract'
import type { Choices, WordGroup } from '@shared/contract/search'
import { Finder, type Query } from '@shared/prose/finder'
import { sum } from '@shared/sum'
import type { Session } from '../../../store/store'
import { rosterOf } from '../../../story/kinds/entities/roster'
import type { OrderedChapter } from '../../../story/manuscript/order'
import { entriesWith, searchedTexts, type FoundEntry } from '../../../story/search/search'
import { readerOf, type Reader } from './surroundings/surroundings'

/** One match in a chapter or an entry, which is its owner. */
export interface Place {
  at: number
  /** Counts its owner's matches from 0. */
  nth: number
  word: string
  isName: boolean
  ticked: boolean
}

const placeKey = (owner: string, nth: number): string => `${owner}#${nth}`

/** Finds the places of some words, and says which of them the author's choices leave ticked. */
export class Places {
  readonly finder: Finder
  readonly #chosen: Map<string, boolean>
  readonly #except: Set<string>
  /** The owners of the places that were chosen one by one. */
  readonly #singled: Set<string>

  /** With `entityId`, the words are that entry's name, and a place where they are another word starts unticked. */
  constructor(
    readonly query: Query,
    private readonly read: Reader,
    { ticked, unticked, except }: Choices,
    readonly entityId?: string,
  ) {
    this.finder = new Finder(query)
    this.#chosen = new Map([
      ...ticked.map((key) => [key, true] as const),
      ...unticked.map((key) => [key, false] as const),
    ])
    this.#except = new Set(except)
    this.#singled = new Set([...this.#chosen.keys()].map((key) => key.replace(/#\d+$/, '')))
  }

  isWordTicked({ word, isName }: Pick<Place, 'word' | 'isName'>): boolean {
    return this.#chosen.get(word) ?? (isName || !this.entityId)
  }

  /** Whether the author has left out a whole chapter or entry. */
  spares(owner: string): boolean {
    return this.#except.has(owner)
  }

  /** `first` is how many matches its owner has before this text. */
  in(owner: string, text: string, first = 0): Place[] {
    const singled = this.#singled.has(owner)
    return this.finder.find(text).map((at, index) => {
      const [around, nth] = [this.read(text, at), first + index]
      const ticked = (singled ? this.#chosen.get(placeKey(owner, nth)) : undefined) ?? this.isWordTicked(around)
      return { at, nth, word: around.word, isName: around.isName, ticked }
    })
  }

  /** In a rename, the entry's own name is no choice, and another's name that reads the same is not its name. */
  offers({ source, entry }: FoundEntry): boolean {
    return !this.entityId || source.kind !== 'entity' || entry.text !== this.query.text
  }
}

export async function placesOf(
  session: Session,
  workId: string,
  sought: Query | { entityId: string },
  choices: Choices,
): Promise<Places> {
  const roster = await rosterOf(session, workId)
  if (!('entityId' in sought)) return new Places(sought, await readerOf(sought.text, roster.names), choices)
  const { id, name: text } = roster.get(sought.entityId)
  return new Places({ text, matchCase: true, wholeWords: true }, await readerOf(text, roster.names), choices, id)
}

export interface Owner {
  key: string
  position: number
  text: string
  places: Place[]
  /** Nothing in it can be changed. */
  locked: boolean
}

export const tickedIn = ({ places }: Pick<Owner, 'places'>): Place[] => places.filter(({ ticked }) => ticked)

/** The chapters that hold a match, in reading order. */
export async function chapterPlaces(
  session: Session,
  workId: string,
  places: Places,
): Promise<(Owner & { chapter: OrderedChapter })[]> {
  return (await searchedTexts(session, workId)).flatMap(({ chapter, text }) => {
    const { id: key, position, status } = chapter
    const own = places.in(key, text)
    return own.length > 0 ? { key, position, text, chapter, locked: status === 'published', places: own } : []
  })
}

const excerptsShown = 3

/** Groups the places of these owners by their words, those with the most first. */
export function wordGroups(places: Places, owners: readonly Owner[]): WordGroup[] {
  const groups = new Map<string, WordGroup>()
  for (const { text, places: own, locked, key } of owners) {
    const open = !locked && !places.spares(key)
    for (const place of own) {
      const { word, isName } = place
      let group = groups.get(word)
      if (!group) {
        const example = places.finder.excerpt(text, place.at)
        groups.set(word, (group = { word, isName, ticked: places.isWordTicked(place), total: 0, count: 0, example }))
      }
      group.total++
      if (open && place.ticked) group.count++
    }
  }
  return [...groups.values()].sort((a, b) => b.total - a.total)
}

export async function previewPlaces(session: Session, args: Args<'search.places'>): Promise<Output<'search.places'>> {
  const { workId, sought, word, limit, ...choices } = args
  const places = await placesOf(session, workId, sought, choices)
  const { finder } = places
  const chapters = await chapterPlaces(session, workId, places)
  const entries = (await entriesWith(session, workId, (text) => finder.count(text) > 0))
    .filter((each) => places.offers(each))
    .map(({ key, position, source: { kind }, entry: { text, label, locked = false } }) => {
      // A rename reaches a field that cannot be edited.
      const closed = locked && (!places.entityId || kind === 'title')
      return { key, position, text, kind, label, locked: closed, places: places.in(key, text) }
    })

  function rowsOf<Each extends Owner>(owners: Each[]) {
    const rows = owners.map((owner) => ({ owner, ticked: tickedIn(owner) })).filter(({ ticked }) => ticked.length > 0)
    return rows.map(({ owner: { text, places: _, ...row }, ticked }, index) => {
      const shown = ticked.slice(0, index < limit ? excerptsShown : 0)
      return { ...row, count: ticked.length, excerpts: shown.map(({ at }) => finder.excerpt(text, at)) }
    })
  }
  const owners: Owner[] = [...chapters, ...entries]
  const words = wordGroups(places, owners)
  const listed: Output<'search.places'>['places'] = []
  for (const { key, position, text, locked, places: own } of word === undefined ? [] : owners) {
    for (const { at, nth, ticked } of own.filter((place) => place.word === word).slice(0, limit - listed.length))
      listed.push({
        key: placeKey(key, nth),
        position,
        ticked,
        closed: locked || places.spares(key),
        ...finder.excerpt(text, at),
      })
  }
  return {
    count: sum(words.map(({ count }) => count)),
    words,
    word,
    places: listed,
    chapters: rowsOf(chapters.map(({ chapter, ...owner }) => owner)),
    entries: rowsOf(entries),
  }
}
