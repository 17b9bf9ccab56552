// The package's own entry reads this file from beside itself, where a bundle has none.
import dictionary from '../../../../node_modules/dictionary-en/index.dic?raw'

/** Whether the dictionary has a word in lower case, as it is or less a common ending. */
export function isEnglishWord(word: string): boolean {
  const stem = word.replace(/(?:s|ed|ing|ly)$/, '')
  return [word, stem, word.replace(/(?<=e)d$/, '')].some(
    (each) => dictionary.includes(`\n${each}/`) || (each === word && dictionary.includes(`\n${each}\n`)),
  )
}
