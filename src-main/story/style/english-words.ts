// The package's own entry reads this file from beside itself, where a bundle has none.
import dictionary from '../../../node_modules/dictionary-en/index.dic?raw'

/** Whether a word that ends in -s is a verb's: the dictionary gives its stem an -ing. */
export function isEnglishVerb(word: string): boolean {
  return [word.slice(0, -1), word.slice(0, -2), word.replace(/ies$/, 'y')].some((stem) => {
    const at = dictionary.indexOf(`\n${stem}/`)
    const flags = at < 0 ? '' : dictionary.slice(at + stem.length + 2, dictionary.indexOf('\n', at + 1))
    return flags.includes('G') || dictionary.includes(`\n${stem}${stem.slice(-1)}ing`)
  })
}

/** Whether the dictionary has a word in lower case, as it is or less a common ending. */
export function isEnglishWord(word: string): boolean {
  const stem = word.replace(/(?:s|ed|ing|ly)$/, '')
  return [word, stem, word.replace(/(?<=e)d$/, '')].some(
    (each) => dictionary.includes(`\n${each}/`) || (each === word && dictionary.includes(`\n${each}\n`)),
  )
}
