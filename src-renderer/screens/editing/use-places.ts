import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import type { Input } from '@shared/contract'
import type { Choices } from '@shared/contract/search'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { pageSize } from '../../ui/Paged'

/** Finds where some words or a name occur, and holds which of those places the author has ticked for replacing. */
export function usePlaces(sought: Input<'search.places'>['sought']) {
  const { workId } = useWork()
  /** By word, and by the key of one place. A place keeps its word, so that ticking the word can forget it. */
  const [chosen, setChosen] = useState<ReadonlyMap<string, { ticked: boolean; word: string }>>(new Map())
  const [spared, setSpared] = useState<ReadonlySet<string>>(new Set())
  const [word, showWord] = useState<string>()
  const [limit, setLimit] = useState(pageSize)
  const keysThatAre = (wanted: boolean) => [...chosen].flatMap(([key, { ticked }]) => (ticked === wanted ? key : []))
  const choices: Choices = { ticked: keysThatAre(true), unticked: keysThatAre(false), except: [...spared] }
  const { data: found } = useRead(
    'search.places',
    { workId, sought, word, limit, ...choices },
    { gcTime: 0, placeholderData: keepPreviousData },
  )
  return {
    ...{ found, choices, spared, word, showWord, limit, setLimit },
    isTicked: (key: string, otherwise: boolean) => chosen.get(key)?.ticked ?? otherwise,
    tickWords(words: readonly string[], ticked: boolean): void {
      const whole = new Set(words)
      const others = [...chosen].filter(([, choice]) => !whole.has(choice.word))
      setChosen(new Map([...others, ...words.map((word) => [word, { ticked, word }] as const)]))
    },
    tickPlace: (key: string, word: string, ticked: boolean) => setChosen(new Map(chosen).set(key, { ticked, word })),
    tickOwners(keys: readonly string[], ticked: boolean): void {
      const next = new Set(spared)
      for (const key of keys) next[ticked ? 'delete' : 'add'](key)
      setSpared(next)
    },
  }
}

export type ChosenPlaces = ReturnType<typeof usePlaces>
