const words = {
  zh: {
    rule: '对白里不用感叹号。',
    sensitive: '坟',
    reference: ['海塘志摘抄', '塘工以条石垒砌，每丈用石十八层。八月大潮，塘差彻夜巡塘。'],
    place: ['镇海塔', '塘边七层砖塔，夜里点灯给船引路。'],
    talk: ['顾禾的手伤到第几章才好？', '前三章里还没有好。'],
    edit: '后来的事，簿子上没有记。',
  },
  en: {
    rule: 'No exclamation marks in speech.',
    sensitive: 'sack',
    reference: ['Notes on rural post', 'A walking round was at most eighteen miles, and the sack thirty-five pounds.'],
    place: ['Skelder Dam', 'An earth dam with a road along its crest.'],
    talk: ['When does Nell’s wrist mend?', 'It has not, in the first three chapters.'],
    edit: 'What came after, nobody wrote down.',
  },
}

/** Puts something on each screen that the sample and one accepted chapter leave empty. */
export async function furnish({ call }, provider) {
  const [{ id: workId }] = await call('works.list')
  const { rule, sensitive, reference, place, talk, edit } = words[(await call('works.get', { workId })).language]
  const chapterIds = (await call('chapters.list', { workId })).map(({ id }) => id)
  await call('rules.add', { workId, text: rule })
  await call('rules.add', { workId, kind: 'sensitive', text: sensitive })
  await call('shelf.writeNote', { workId, title: reference[0], text: reference[1] })
  await call('scratchpad.set', { workId, text: talk[0] })
  await call('jobs.wait', await call('style.learn', { workId, chapterIds: chapterIds.slice(0, 3) }))
  await call('jobs.wait', await call('scan.start', { workId }))

  const entities = [{ name: place[0], type: 'place', description: place[1] }]
  Object.assign(provider.script, { worldbuilder: { entities }, vetter: { conflicts: [] }, writer: talk[1] })
  await call('generate.world', { workId })
  await call('talk.ask', { workId, chapterId: chapterIds.at(-1), question: talk[0] })
  await call('chapters.setText', { workId, chapterId: chapterIds[1], text: edit })
}
