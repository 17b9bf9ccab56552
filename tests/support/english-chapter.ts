/** A fourth chapter for the English sample, with one contradiction, and what the checkers say of it. */
export const englishAnswers = {
  writer: [
    'The reservoir had dropped another foot by morning, and the chapel roof was showing.',
    'Nell lifted the sack with her left hand and swung it into the boat.',
    '“One does not open those,” said Ferris. A boy called Wilf Ridley watched from the bank.',
    'Under the last letter lay half a brass key.',
  ].join('\n\n'),
  continuity: {
    findings: [
      {
        kind: 'character',
        quote: 'lifted the sack with her left hand',
        evidence: 'left wrist broken',
        problem: 'Her left wrist is broken.',
        fix: 'lifted the sack with her right hand',
      },
    ],
  },
  threads: {
    steps: [{ code: 'F-003', kind: 'touched', quote: 'One does not open those', note: 'Ferris knows the sack.' }],
    planted: [
      {
        title: 'Half a brass key',
        quote: 'half a brass key',
        note: 'It lay in the sack.',
        importance: 'minor',
        entities: [],
      },
    ],
  },
  extractor: {
    digest: 'Nell and Ferris bring the sack back from the tower.',
    entities: [
      { name: 'Wilf Ridley', type: 'character', quote: 'A boy called Wilf Ridley', description: 'A village boy' },
    ],
    facts: [],
  },
}
