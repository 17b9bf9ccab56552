/** A fourth chapter for the Chinese sample, with one contradiction, and what the checkers say of it. */
export const paragraphs = [
  '十二座坟排在塘背后，像一排扣着的碗。',
  '顾禾右手提着灯，一座一座照过去。第七座的土是新的。',
  '“依例，夜里不许上坟。”裴照坐在碑上，身边站着一个叫陈九的哑巴更夫。',
  '他从袖子里抽出一张纸。纸的一边齐齐整整，正是潮簿缺的那一页。',
  '顾禾没有接。她看见纸背上按着半个红指印。',
]
export const draftText = paragraphs.join('\n\n')

export const contradiction = {
  kind: 'character',
  quote: '顾禾右手提着灯',
  evidence: '右掌刀伤，不能握物',
  problem: '她的右手还握不住东西。',
  fix: '顾禾左手提着灯',
}

export const answers = {
  writer: draftText,
  continuity: { findings: [contradiction] },
  threads: {
    steps: [{ code: 'F-002', kind: 'touched', quote: '正是潮簿缺的那一页', note: '缺页在裴照手里。' }],
    planted: [
      {
        title: '半个红指印',
        quote: '她看见纸背上按着半个红指印。',
        note: '缺页背面有指印。',
        importance: 'minor',
        entities: ['裴照'],
      },
    ],
  },
  style: {
    findings: [{ kind: 'stock', quote: '像一排扣着的碗', problem: '上一章刚用过扣碗。', fix: null }],
    score: 88,
  },
  extractor: {
    digest: '顾禾夜探塘工的坟，裴照拿出了潮簿的缺页。',
    entities: [{ name: '陈九', type: 'character', quote: '一个叫陈九的哑巴更夫', description: '哑巴更夫' }],
    facts: [
      { entity: '裴照', field: 'possessions', quote: '他从袖子里抽出一张纸。', value: '潮簿的缺页', ended: false },
      { entity: '顾禾', field: 'location', quote: '十二座坟排在塘背后', value: '塘后坟地', ended: false },
    ],
  },
}
