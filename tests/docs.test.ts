import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'

const read = (path) => readFileSync(path, 'utf8')
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path))
const captured = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found)

const pages = ['README.md', 'README.zh.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)]
const faultsIn = (pages, find) => pages.flatMap((page) => find(read(page), page).map((fault) => `${page}: ${fault}`))

const anchorsOf = (page) =>
  captured(read(page), /^#+ (.+)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d -]/gu, '')
      .replaceAll(' ', '-'),
  )

test('every link leads to a file, and to a heading if it names one', () => {
  const broken = (text, page) =>
    captured(text, /\]\((?!https:)([^)]+)\)/g).filter((link) => {
      const [path, anchor] = link.split('#')
      const target = path ? join(dirname(page), path) : page
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
    })
  expect(faultsIn(pages, broken)).toEqual([])
})

test('every source file that the docs name exists', () => {
  // The how-to pages name the files that their examples add.
  const described = pages.filter((page) => page.startsWith('docs/') && !page.includes('/adding-'))
  const missing = (text) =>
    captured(text, /`([\w.-]+\/[\w./-]+\.(?:tsx?|json|yml))`/g).filter(
      (path) => !['.', 'src-main', 'src-renderer'].some((root) => existsSync(join(root, path))),
    )
  expect(faultsIn(described, missing)).toEqual([])
})

test('the manual has the same pages in both languages, and its bold words are on the screen', () => {
  const names = (folder) => readdirSync(folder).filter((name) => name.endsWith('.md'))
  expect(names('docs/manual/zh')).toEqual(names('docs/manual'))

  const phrases = [...filesIn('src-renderer/i18n', /(?<!test)\.ts$/), 'shared/bible/built-in-types.ts']
    .map(read)
    .join()
    .toLowerCase()
  const unknown = (text) =>
    captured(text, /\*\*(.+?)\*\*/g)
      .flatMap((words) => words.split(' → '))
      .filter((words) => !phrases.includes(`'${words.toLowerCase()}'`))
  expect(faultsIn(filesIn('docs/manual', /\.md$/), unknown)).toEqual([])
})

test('the reference lists every command and flag', () => {
  const source = filesIn('src-main/hosts/cli', /(?<!test)\.ts$/)
    .map(read)
    .join()
  const declared = [...captured(source, /\.command\('([a-z-]+)/g), ...captured(source, /[oO]ption\(\s*'(--[a-z-]+)/g)]
  const reference = read('docs/commands.md')
  const listed = [
    ...captured(reference, /\bfubi ([a-z]+(?: [a-z]+)?)/g).flatMap((words) => words.split(' ')),
    ...captured(reference, /(--[a-z-]+)/g),
  ]
  expect(declared).toContain('--dry-run')
  expect(declared.filter((name) => !listed.includes(name))).toEqual([])
})
