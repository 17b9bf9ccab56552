import { bookFile } from './books'

/** What is true in a serial, by chapter position. `after` has a counter's balance wherever it changes. */
export interface Truth {
  people: { name: string; aliases: { name: string }[] }[]
  counters: { owner: string; name: string; after: Record<string, number> }[]
  days: Record<string, number>
  ranks: { who: string; chapter: number; value: string | number }[]
  holders: { item: string; chapter: number; holder: string }[]
  secrets: { secret: string; knows: { who: string; chapter: number }[] }[]
}

export const namesOf = ({ name, aliases }: Truth['people'][number]): string[] => [
  name,
  ...aliases.map((each) => each.name),
]

/** The original serials among the books, each with its text and its truth. */
export const serials = ['cultivation', 'litrpg'].flatMap((name) => {
  const [text, truth] = [bookFile(`serials/${name}/book.txt`), bookFile(`serials/${name}/truth.json`)]
  return text && truth ? { name, text, truth: JSON.parse(truth.toString()) as Truth } : []
})
