/** The tables in which a model may leave anything before the author has decided. */
export const traces =
  'runs run_ends receipts calls call_ends ledger_texts frozen_contexts audit_log proposals proposal_batches'.split(' ')

export const character = (name, fields = {}) => ({
  ...{ name, role: 'supporting', description: '', appearance: '', traits: [], speech: '', motive: '', backstory: '' },
  ...{ secret: '', ending: '', relations: [], ...fields },
})

export const outlined = (number, title, beats, more = {}) => ({ number, title, beats, ...more })

/** What the planning agents answer for a small book about a salt road. */
export const saltRoad = {
  planner: {
    plans: [
      { part: 'genre', text: '历史悬疑' },
      { part: 'logline', text: '落第账房要在封河之前查清一笔死人的账。' },
      { part: 'premise', text: '沈砚到旧渡盐行做账房，头一夜就发现账上多出四百两。' },
      { part: 'theme', text: '欠死人的账，要不要还？' },
      { part: 'points', text: '用算盘破案\n渡口众生' },
      { part: 'structure', text: '三幕——一桩案子，一个高潮。' },
      { part: 'story', text: '开端：沈砚到旧渡。\n结局：做假账的是他的父亲。' },
    ],
  },
  worldbuilder: {
    entities: [
      {
        ...{ name: '旧渡', type: 'place', description: '盐路上最后一个渡口，灯柱比衙门还高。' },
        rules: [{ name: '灯灭不渡', text: '渡口的灯一灭，任何船都不得离岸。' }],
      },
      { name: '恒丰盐行', type: 'faction', description: '三代经营盐引，账房从不做满一年。', rules: [] },
    ],
  },
  characters: {
    characters: [
      character('沈砚', {
        ...{ role: 'protagonist', description: '落第秀才，改行做了账房。', appearance: '右手指节总沾着墨。' },
        ...{ traits: ['较真', '怕水', '记仇'], speech: '开口先报数目。', motive: '攒够回乡的盘缠。' },
        ...{ secret: '他认得那枚私印。', ending: '亲手烧了账本。', relations: [{ to: '阿棠', type: '同伴' }] },
      }),
      character('阿棠', { description: '船家的女儿，专在灯灭之后撑船过河。', traits: ['胆大', '嘴快', '贪吃'] }),
    ],
  },
  vetter: { conflicts: [{ name: '阿棠', evidence: '渡口的灯一灭，任何船都不得离岸。', problem: '她在灯灭后行船。' }] },
  outliner: {
    departure: '',
    chapters: [
      outlined(1, '雪夜投店', '沈砚冒雪赶到旧渡；在恒丰盐行接下账本；夜里发现账上多出四百两。', {
        entities: [{ name: '周掌柜', type: 'character', description: '盐行掌柜，说话时不看人。' }],
        threads: [
          { title: '多出的四百两', note: '来处一栏空着', payoff: '出自父亲', importance: 'major', due: [2, 3] },
        ],
      }),
      outlined(2, '三更鼓', '阿棠带来口信；灯在三更灭了。'),
      outlined(3, '故人信', '沈砚在旧账里认出父亲的笔迹。'),
    ],
  },
  writer: '雪下到掌灯时分，沈砚才望见旧渡的灯柱。\n他在恒丰盐行接过账本，拨到第三遍，算盘上仍多着四百两。',
}
