import { expect, test } from 'vitest'
import { listOf, namesIn } from './words'

test('a list of names is read with the separators of either language, and written back in its own', () => {
  const names = namesIn(' Nell Garside,, Mr Oddie；顾禾、裴照， ')
  expect(names).toEqual(['Nell Garside', 'Mr Oddie', '顾禾', '裴照'])
  expect([listOf(names.slice(0, 2)), listOf(names.slice(2))]).toEqual(['Nell Garside, Mr Oddie', '顾禾、裴照'])
})
