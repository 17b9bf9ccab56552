import { contract } from '@shared/contract'
import { textSource } from '../support/books'
import { ms, sizeCells, sizeColumns, time, type Suite } from '../support/measure'
import { connectModel } from '../support/model'
import { bulk } from '../support/tours/bulk'
import * as planning from '../support/tours/planning'
import * as records from '../support/tours/records'
import * as story from '../support/tours/story'
import { meetsTarget, targetMs, timeTours, type Timing } from '../support/tours/timings'
import * as writing from '../support/tours/writing'

// FUBI_BENCH_ALL lists every method. FUBI_BENCH_TOURS takes only the tours that it names, such as "bible,bulk".
const chosen = process.env.FUBI_BENCH_TOURS?.split(',')
const isChosen = (name: string) => chosen?.includes(name) ?? true
const tours = Object.entries({ ...writing, ...story, ...planning, ...records }).filter(([name]) => isChosen(name))
const rounds = 8

function whyUntimed(method: string): string {
  if (method.startsWith('storage.')) return 'The host answers it, and not the open library'
  return method === 'backups.catchUp' ? 'It is `backups.create`, when one is due' : 'No tour reached it'
}

const rowOf = ({ method, times, ofWork }: Timing) => [
  `\`${method}\``,
  ...(ofWork ? sizeCells(times) : ['', ms(times[1]), 'whole library']),
]

const suite: Suite = async (bench) => {
  const sizes = []
  for (const { workId } of await bench.works()) sizes.push(await bench.call('ledger.size', { workId }))
  const verifying =
    isChosen('bulk') &&
    (await time(async () => {
      const [problem] = (await bench.call('verify.run', {})).problems
      if (problem) throw new Error(problem)
    }))
  const model = await connectModel(bench)
  const interactive = await timeTours(bench, model, Object.fromEntries(tours), rounds)
  const whole = isChosen('bulk') ? await timeTours(bench, model, { bulk }, 1) : []
  if (verifying) whole.push({ method: 'verify.run', times: [verifying, verifying], first: verifying, ofWork: false })
  await model.close()

  const met = interactive.filter(meetsTarget).length
  const shown = process.env.FUBI_BENCH_ALL ? interactive : interactive.slice(0, interactive.length - met + 15)
  const timed = new Set<string>([...interactive, ...whole].map(({ method }) => method))
  const untimed = chosen ? [] : Object.keys(contract).filter((method) => !timed.has(method))
  const megabytes = (bytes = NaN) => `${(bytes / 2 ** 20).toFixed(0)} MB`
  return [
    {
      title: `Methods of the contract, on text from ${textSource}: ${met} of ${interactive.length} take ${ms(targetMs)} or less`,
      columns: ['Method', ...sizeColumns, 'The first time', 'Target'],
      rows: shown.map((timing) => [...rowOf(timing), ms(timing.first), meetsTarget(timing) ? 'met' : 'missed']),
    },
    { title: 'Work on a whole book, timed once', columns: ['Method', ...sizeColumns], rows: whole.map(rowOf) },
    { title: 'Not timed', columns: ['Method', 'Why'], rows: untimed.map((each) => [`\`${each}\``, whyUntimed(each)]) },
    {
      title: "The ledger's size",
      columns: ['Prompts and replies, 300 chapters', '3,000 chapters', 'All its tables on disk, both works'],
      rows: [[...sizes.map(({ texts }) => megabytes(texts)), megabytes(sizes[0]?.onDisk)]],
    },
  ]
}
export default suite
