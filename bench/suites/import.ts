import { asTextFile, chapterTexts } from '../support/books'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'

const suite: Suite = async (bench) => {
  const files = [300, 3000].map((count) => asTextFile(chapterTexts(count)))
  const times = await medianTimes(files, (file) => bench.importText('imported', file), 1)
  return [
    {
      title: 'Import',
      columns: ['File', ...sizeColumns],
      rows: [['TXT, 1 and 10 million characters', ...sizeCells(times)]],
    },
  ]
}
export default suite
