import { distance } from 'fastest-levenshtein'
import nspell from 'nspell'

export type Dialect = 'us' | 'gb'

/** Which of `words` are misspelt; or with `names` to choose from too, what the first of them might have been. */
export interface SpellingQuestion {
  dialect: Dialect
  words: string[]
  names?: string[]
}

// The packages' own entries read these files with Node.
const files = import.meta.glob<string>('../../node_modules/dictionary-en{,-gb}/index.{aff,dic}', {
  query: '?raw',
  import: 'default',
  exhaustive: true,
})
const packages = { us: 'dictionary-en', gb: 'dictionary-en-gb' }
const loaded: Partial<Record<Dialect, Promise<nspell>>> = {}

async function load(dialect: Dialect): Promise<nspell> {
  const read = async (kind: string) => (await files[`../../node_modules/${packages[dialect]}/index.${kind}`]?.()) ?? ''
  return nspell(await read('aff'), await read('dic'))
}

/** Longer than any word, and slow to find neighbours for. */
const longest = 24

async function answer({ dialect, words, names }: SpellingQuestion): Promise<string[]> {
  const dictionary = await (loaded[dialect] ??= load(dialect))
  if (!names) return words.filter((word) => !dictionary.correct(word))
  const [word = ''] = words
  const away = (name: string) => distance(name.toLowerCase(), word.toLowerCase())
  const near = names.filter((name) => away(name) <= (word.length > 4 ? 2 : 1)).sort((a, b) => away(a) - away(b))
  return [...new Set([...near.slice(0, 3), ...(word.length > longest ? [] : dictionary.suggest(word))])].slice(0, 7)
}

self.onmessage = ({ data, ports: [port] }: MessageEvent<SpellingQuestion>) =>
  void answer(data).then((words) => port?.postMessage(words))
