import { expect, test } from 'vitest'
import { openSample } from '@tests/support/app'
import { wordListsOf } from './rules'

test('on one topic the most specific level wins, and a genre rule stays in its genre', async () => {
  const { call, workId } = await openSample()
  const other = await call('works.create', { title: 'Other', language: 'zh' })
  await call('works.update', { workId, genre: '悬疑' })
  const add = (level, text, topic = '视角') => call('rules.add', { workId, level, text, topic })
  const own = await add('work', '第一人称')
  await add('global', '第三人称')
  await add('genre', '限知视角')
  await add('global', '少用成语', '')
  expect(await add('work', '第一人称')).toEqual(own)

  const states = async (workId) => (await call('rules.list', { workId })).map(({ text, idle }) => `${text} ${idle}`)
  expect(await states(workId)).toEqual(['第三人称 overruled', '少用成语 null', '限知视角 overruled', '第一人称 null'])
  expect(await states(other.id)).toEqual(['第三人称 null', '少用成语 null', '限知视角 other_genre'])
  await call('works.update', { workId: other.id, genre: '古风悬疑' })
  expect(await states(other.id)).toContain('限知视角 null')

  await call('rules.setRemoved', { workId, ruleId: own.id, removed: true })
  expect(await states(workId)).toEqual(['第三人称 overruled', '少用成语 null', '限知视角 null'])
  await expect(call('rules.setRemoved', { workId: other.id, ruleId: own.id, removed: false })).rejects.toMatchObject({
    code: 'not_found',
  })
})

test('a word is in the list of the most specific rule that names it', () => {
  const rules = [
    { kind: 'banned', text: '微信 抖音，Very Good\nOK' },
    { kind: 'guide', text: 'no, list' },
    { kind: 'allowed', text: 'ok' },
    { kind: 'sensitive', text: '抖音' },
  ]
  expect(wordListsOf(rules)).toEqual({ banned: ['微信', 'very good'], sensitive: ['抖音'], allowed: ['ok'] })
})
