import { expect, onTestFinished, test } from 'vitest'
import { openCli } from '@tests/support/cli'
import { startProvider } from '@tests/support/provider'

test('series and talk', async () => {
  const fubi = await openCli()
  const provider = await startProvider({ writer: ['第五章。', '第六章。', '看这句：[[右掌，五根指头一根也弯不拢]]'] })
  onTestFinished(provider.close)
  await fubi('call', 'works.createSample', '{"language":"zh"}')
  expect((await fubi('series', '潮信', 5, '--count', 2)).stderr).toMatch(/No model/)
  await fubi('provider', 'add', 'Local', '--protocol', 'openai', '--url', provider.url, '--model', 'scripted')

  expect((await fubi('series', '潮信', 5, '--count', 2, '--dry-run', '--json')).json.quote.calls).toBe(2)
  expect((await fubi('chapters', '潮信', '--json')).json).toHaveLength(4)
  expect((await fubi('series', '潮信', 5, '--count', 2)).stdout).toBe('Drafted 2 of 2 chapters.\n')
  expect((await fubi('candidates', '潮信', '--json')).json).toMatchObject([
    { position: 5, state: 'draft' },
    { position: 6, state: 'draft' },
  ])
  expect((await fubi('talk', '潮信', 4, '她的手呢？')).stdout).toMatch(/\n2: 右掌，五根指头一根也弯不拢\n$/)
})
