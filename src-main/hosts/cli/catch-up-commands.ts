import type { Command } from 'commander'
import { formatCost } from '@shared/money'
import { position } from './arguments'
import type { Run } from './program'
import { followJob, table } from './terminal'

interface RangeOptions {
  from?: number
  to?: number
}

const withRange = (command: Command) =>
  command.option('--from <pos>', 'the first position', position).option('--to <pos>', 'the last position', position)

export function addCatchUpCommands(program: Command, run: Run): void {
  withRange(program.command('parse <work>'))
    .description('have a model read the unread chapters; resumes an unfinished reading')
    .option('--quote', 'only say what it would cost')
    .action((work: string, { quote, ...range }: RangeOptions & { quote?: boolean }) =>
      run(async (terminal) => {
        const workId = await terminal.work(work)
        if (quote) {
          const json = await terminal.call('parse.quote', { workId, ...range })
          return {
            json,
            text: `${json.chapters} chapters, ${json.calls} calls. ${formatCost(json.cost, 'The price is unknown.')}`,
          }
        }
        const [unfinished] = (await terminal.call('jobs.list', { workId, kind: 'parse', open: true })).filter(
          ({ state }) => state !== 'done',
        )
        if (unfinished) await terminal.call('jobs.resume', { jobId: unfinished.id })
        const jobId = unfinished?.id ?? (await terminal.call('parse.start', { workId, ...range })).jobId
        const { job, problem } = await followJob(terminal, jobId)
        const waiting = await terminal.call('proposals.waiting', { workId })
        const text = `Read ${job.done - job.failedSteps.length} of ${job.total} chapters. ${waiting.low} proposals of low risk wait, and ${waiting.toLookAt} to look at.`
        return { json: { job, waiting }, text, problem }
      }),
    )

  withRange(program.command('confirm <work>'))
    .description('confirm every waiting proposal of low risk')
    .action((work: string, range: RangeOptions) =>
      run(async (terminal) => {
        const json = await terminal.call('proposals.confirmLowRisk', { workId: await terminal.work(work), ...range })
        return { json, text: `Confirmed ${json.confirmed} proposals.` }
      }),
    )

  program
    .command('names <work>')
    .description('list recurring names that the bible lacks; calls no model')
    .action((work: string) =>
      run(async (terminal) => {
        const json = await terminal.call('catchUp.names', { workId: await terminal.work(work) })
        const rows = json.map(({ name, aliases, type, count, sure }) => [
          [name, ...aliases].join(', '),
          type,
          count,
          sure ? '' : '?',
        ])
        return { json, text: table(rows, 'No recurring names were found.') }
      }),
    )
}
