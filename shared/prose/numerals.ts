import nzh from 'nzh/cn'

export const chineseNumeral = '[0-9０-９零〇○一二两兩三四五六七八九十百千万萬壹贰貳叁參肆伍陆陸柒捌玖拾佰仟]{1,12}'

const variants = Array.from('〇○两兩壹贰貳叁參肆伍陆陸柒捌玖拾佰仟萬')
const plainForms = '零零二二一二二三三四五六六七八九十百千万'
const digits = '零一二三四五六七八九'

/** What a Chinese numeral may mean, likeliest first: 一百三 is 103 in a heading, and 130 in speech. */
export function readChineseNumeral(numeral: string): number[] {
  const plain = Array.from(numeral.normalize('NFKC'), (each) => plainForms[variants.indexOf(each)] ?? each).join('')
  if (!/[十百千万]/.test(plain)) return [Number(plain.replace(/\D/g, (each) => String(digits.indexOf(each))))]
  const readings = [
    plain.replace(/(?<=[百千])(?=[一-鿿]$)(?![十百千万])/, '零'),
    plain.replace(/(?<=百[^零十])$/, '十'),
  ]
  return [...new Set(readings.map((reading) => Number(nzh.decodeS(reading))))].filter(Number.isInteger)
}

const ones =
  'one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'
const tens = 'twenty thirty forty fifty sixty seventy eighty ninety'
const ordinals =
  'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth'
const wordValues = new Map([
  ...ones.split(' ').map((word, at) => [word, at + 1] as const),
  ...tens.split(' ').map((word, at) => [word, (at + 2) * 10] as const),
  ...ordinals.split(' ').map((word, at) => [word, at + 1] as const),
])
const numberWord = `(?:${[...wordValues.keys(), 'hundred'].join('|')})\\b`

export const englishNumeral = `(?:\\d{1,5}|[IVXLCDM]{1,12}|${numberWord}(?:[ -](?:and )?${numberWord}){0,4})\\b`

const romanValues: Record<string, number> = { i: 1, v: 5, x: 10, l: 50, c: 100, d: 500, m: 1000 }

export function readEnglishNumeral(numeral: string): number {
  const text = numeral.toLowerCase()
  if (/^\d+$/.test(text)) return Number(text)
  if (/^[ivxlcdm]+$/.test(text)) {
    const values = Array.from(text, (letter) => romanValues[letter] ?? 0)
    return values.reduce((sum, value, at) => sum + (value < (values[at + 1] ?? 0) ? -value : value), 0)
  }
  return text
    .split(/[ -]/)
    .reduce((sum, word) => (word === 'hundred' ? (sum || 1) * 100 : sum + (wordValues.get(word) ?? 0)), 0)
}

const largeWord = `(?:${numberWord}|thousand\\b)`
const anyNumber = new RegExp(
  `\\d+(?:,\\d{3})*(?:\\.\\d+)?(?![十百千万萬\\d])|${chineseNumeral}|\\b${largeWord}(?:[ -](?:and )?${largeWord})*`,
  'gi',
)

/** The numbers in a sentence, in digits or in the words of either language, in order. */
export function numbersIn(text: string): number[] {
  return Array.from(text.matchAll(anyNumber), ([numeral]) => {
    if (/^[\d,.]+$/.test(numeral)) return Number(numeral.replaceAll(',', ''))
    if (!/^[a-z]/i.test(numeral))
      return (
        readChineseNumeral(numeral.replace(/(?<=千[^零百十])$/, '百').replace(/(?<=[万萬][^零千百十])$/, '千')).at(
          -1,
        ) ?? NaN
      )
    const [rest = '', thousands] = numeral.split(/thousand/i).reverse()
    return readEnglishNumeral(rest) + (thousands === undefined ? 0 : (readEnglishNumeral(thousands) || 1) * 1000)
  })
}
