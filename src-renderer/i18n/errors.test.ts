import { beforeAll, expect, test, vi } from 'vitest'
import { badValue } from '@shared/bible/schema'
import { contract } from '@shared/contract'
import { checked, toFailure } from '@shared/errors'
import { causePhrases } from './causes'
import { errorPhrases } from './errors'

let i18n: typeof import('.')
beforeAll(async () => {
  vi.stubGlobal('navigator', { language: 'zh-CN' })
  vi.stubGlobal('document', { documentElement: {} })
  i18n = await import('.')
})

function told(language: 'zh' | 'en', act: () => unknown): string {
  i18n.setLanguage(language)
  try {
    act()
  } catch (error) {
    return i18n.describeFailure(toFailure(error))
  }
  throw new Error('It was not refused')
}

test("only a fault of Fubi's own shows its English message in Chinese", () => {
  const passing = Object.entries({ ...errorPhrases.error, ...causePhrases.cause }).filter(([, [zh]]) =>
    zh.includes('{{message}}'),
  )
  expect(passing.map(([key]) => key)).toEqual(['unknown_method', 'internal', 'worded'])
})

const provider = { name: 'a', model: 'm', protocol: 'openai', url: 'http://127.0.0.1/v1', key: { source: 'none' } }

test.each([
  ['works.create', { title: '  ', language: 'zh' }, '必填的一项是空的', 'is empty'],
  ['works.create', { title: '长'.repeat(201), language: 'zh' }, '最多 200 个字符', 'limit is 200 characters'],
  ['providers.add', { ...provider, url: 'example.com' }, '接口地址要以', 'must start with http'],
  ['providers.add', { ...provider, url: 'http://127.0.0.1/?key=1' }, '接口地址要以', 'no password'],
  ['providers.add', { ...provider, key: { source: 'session', secret: '密 钥' } }, '密钥里只能有', 'no spaces'],
  ['providers.add', { ...provider, key: { source: 'env', variable: '$KEY' } }, '环境变量名', "variable's name"],
  ['providers.setModel', { providerId: 'p', model: 'm', price: null, window: 8000.5 }, '请填整数', 'must be whole'],
  ['providers.setModel', { providerId: 'p', model: 'm', price: null, window: -1 }, '数字不能小于', 'at least'],
])('%s names the cause in either language: %#', (method, input, zh, en) => {
  const act = () => checked(contract[method].input, input)
  expect(told('zh', act)).toContain(zh)
  expect(told('en', act)).toContain(en)
})

test('a cap is named by its period', () => {
  i18n.setLanguage('zh')
  const details = { context: 'day', total: '¥2.00', cap: '¥1.00' }
  expect(i18n.describeFailure({ code: 'over_cap', message: 'Over.', details })).toContain('今日花费将达到 ¥2.00')
})

test('a value that does not fit its field says what would', () => {
  const refuse = (field, value) => () => {
    throw badValue({ label: '境界', options: [], min: null, max: null, ...field }, value)
  }
  const options = ['炼气', '筑基'].map((label) => ({ label, value: label }))
  expect(told('zh', refuse({ kind: 'enum', options }, '金丹'))).toBe('“境界”不能是“金丹”。可以填：炼气、筑基。')
  expect(told('zh', refuse({ kind: 'number', min: 1, max: 9 }, '10'))).toBe('“境界”不能是“10”。请填数字（≥ 1，≤ 9）。')
})
