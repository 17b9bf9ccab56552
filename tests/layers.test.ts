import { readdirSync } from 'node:fs'
import { ESLint } from 'eslint'
import typescript from 'typescript-eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked })

test.each([
  ['src-main/story/bible/a.ts', `import '../../workflows/sample'`, true],
  ['src-main/store/a.ts', `await import('../ledger/runs')`, true],
  ['src-main/workflows/a.ts', `import '../app'`, true],
  ['src-main/hosts/cli/a.ts', `import 'electron'`, true],
  ['src-renderer/app/a.ts', `import '../../src-main/app'`, true],
  ['shared/a.ts', `import 'node:fs'`, true],
  ['src-main/workflows/context/a.ts', `import '../drafting/writing'`, true],
  ['src-main/workflows/files/read/a.ts', `export type { A } from '../../editing/move'`, true],
  ['src-main/workflows/drafting/a.ts', `import '../../workflows/review/check'`, true],
  ['src-main/workflows/review/a.ts', `import '../../hosts/keeper'`, true],
  ['src-renderer/screens/review/craft/a.ts', `await import('../../desk/Desk')`, true],
  ['src-renderer/screens/chapter/a.ts', `export type { A } from '../review/findings'`, true],
  ['src-renderer/screens/review/a.ts', `import 'node:fs'`, true],
  ['src-renderer/ui/a.ts', `import '../screens/chapter/Length'`, true],
  ['src-renderer/app/a.ts', `export type { A } from '../screens/desk/views'`, true],
  ['src-renderer/screens/desk/a.ts', `import '../review/ReviewTab'`, false],
  ['src-main/workflows/review/a.ts', `import '../drafting/writing'`, false],
  ['src-main/workflows/a.ts', `import '../story/evidence'`, false],
  ['src-main/hosts/desktop/a.ts', `import 'electron'`, false],
])('lint of %s with %s: refused is %s', async (filePath, code, refused) => {
  const [{ messages }] = await eslint.lintText(code, { filePath })
  expect(messages.map(({ ruleId }) => ruleId?.startsWith('no-restricted'))).toEqual(refused ? [true] : [])
})

test.each([
  ['src-main/workflows', 'services.ts'],
  ['src-renderer/screens', 'chapter/a.ts'],
])('all in %s has its place in the order', async (folder, lowest) => {
  const names = readdirSync(folder).map((name) => name.replace(/\.tsx?$/, ''))
  const { rules } = await eslint.calculateConfigForFile(`${folder}/${lowest}`)
  const order = rules['no-restricted-imports'][1].patterns.at(-1).message.match(/[\w-]+(?= >|\.$)/g)
  expect(order.toSorted()).toEqual(names.toSorted())
})
