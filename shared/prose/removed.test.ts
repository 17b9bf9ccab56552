import fc from 'fast-check'
import { expect, test } from 'vitest'
import { docFromText, fullText } from './document'
import { mergeLines } from './merge-lines'
import { withPassage } from './put-back'
import { removedPassages } from './removed'

const seeded = { seed: 17, numRuns: 300 }

test('any stretch of sentences that is deleted is one passage, and putting it back gives the text again', () => {
  const shape = fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 5 })
  fc.assert(
    fc.property(shape, fc.nat(), fc.nat(), fc.boolean(), (sizes, one, other, english) => {
      let count = 0
      const sentence = () => (english ? `Tide ${count++} went out.` : `第${count++}次退潮。`)
      const text = sizes.map((size) => Array.from({ length: size }, sentence).join(english ? ' ' : '')).join('\n')
      const spans = [...text.matchAll(/Tide.*?\.|第.*?。/g)]
      const [first, last] = [one % count, other % count].sort((a, b) => a - b)
      const passage = text.slice(spans[first].index, spans[last].index + spans[last][0].length)

      const source = docFromText(text)
      const content = source.content.flatMap((block) => {
        const left = (block.content[0].text.match(/Tide.*?\.|第.*?。/g) ?? []).filter((each) => !passage.includes(each))
        return left.length > 0 ? { ...block, content: [{ type: 'text', text: left.join(english ? ' ' : '') }] } : []
      })
      const cut = content.length > 0 ? { type: 'doc', content } : docFromText('')
      expect(removedPassages(text, fullText(cut)).map((each) => each.text)).toEqual([passage])
      const back = withPassage(cut, source, { from: spans[first].index, text: passage })
      expect(fullText(back)).toBe(text)
      expect(new Set(back.content.map(({ attrs }) => attrs.id)).size).toBe(back.content.length)
    }),
    seeded,
  )
})

test('merged lines hold each line that either side wrote, and none that either deleted', () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom('add', 'change', 'delete')), { maxLength: 5 })
  const base = Array.from({ length: 6 }, (_, at) => `base ${at};`)
  function edited(side, changes) {
    const lines = [...base]
    changes.forEach(([place, kind], at) =>
      lines.splice(
        place % (lines.length + 1),
        kind === 'add' ? 0 : 1,
        ...(kind === 'delete' ? [] : [`${side} ${at};`]),
      ),
    )
    return lines
  }
  fc.assert(
    fc.property(edits, edits, (one, other) => {
      const [theirs, ours] = [edited('their', one), edited('our', other)]
      const merged = mergeLines(...[base, theirs, ours].map((lines) => lines.join('\n'))).split('\n')
      const wanted = [...theirs, ...ours].filter(
        (line) => !base.includes(line) || (theirs.includes(line) && ours.includes(line)),
      )
      expect(merged.toSorted()).toEqual([...new Set(wanted)].sort())
    }),
    seeded,
  )
})
