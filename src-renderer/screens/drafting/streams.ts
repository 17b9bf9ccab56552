import { create } from 'zustand'
import type { Candidate } from '@shared/contract/drafts'
import { bridge } from '../../app/bridge'
import { queryClient } from '../../app/queries'

/** By candidate id, the streamed text that this window has received, which begins at offset `start`. */
const useStreams = create<Record<string, { start: number; text: string } | undefined>>(() => ({}))

/** After joining a stream midway, how long to wait until the app has stored the part that this window missed. */
const catchUpDelayMs = 700

bridge.subscribe((event) => {
  if (event.type !== 'streamed') return
  const { candidateId, offset, text } = event
  const received = useStreams.getState()[candidateId]
  const follows = received && received.start + received.text.length === offset
  useStreams.setState({
    [candidateId]: follows ? { ...received, text: received.text + text } : { start: offset, text },
  })
  if (!follows && offset > 0) {
    for (const method of ['candidates.list', 'help.list', 'talk.list'])
      setTimeout(() => void queryClient.invalidateQueries({ queryKey: [method] }), catchUpDelayMs)
  }
})

/** A draft's text, with all that has streamed in since it was read. */
export function useDraftText({ id, state, text }: Pick<Candidate, 'id' | 'state' | 'text'>): string {
  const received = useStreams((streams) => streams[id])
  return state === 'streaming' && received && received.start <= text.length
    ? text.slice(0, received.start) + received.text
    : text
}
