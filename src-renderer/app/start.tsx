import { useIsFetching, useQueryClient, type QueryFilters } from '@tanstack/react-query'
import { useEffect, type ReactNode } from 'react'
import { create } from 'zustand'
import type { MethodName } from '@shared/contract'
import { together } from './together'

// As the window opens, the text comes first: other reads, and the parts of the desk around it, wait for its frame.

const forText: readonly unknown[] = [
  'preferences.get',
  'works.get',
  'chapters.list',
  'schemas.list',
  'chapters.text',
  'candidates.list',
] satisfies MethodName[]
const readsForText: QueryFilters = { predicate: ({ queryKey: [method] }) => forText.includes(method) }

const useStarted = create(() => false)
const started = new Promise((resolve) => useStarted.subscribe(resolve))

export const inTurn = <Value,>(method: MethodName, read: () => Promise<Value>): Promise<Value> =>
  forText.includes(method) ? read() : useStarted.getState() ? together(read) : started.then(() => together(read))

/** `room` keeps its place until then. */
export const AfterStart = ({ room, children }: { room?: ReactNode; children: ReactNode }) =>
  useStarted() ? children : room

function Watch() {
  const client = useQueryClient()
  const reading = useIsFetching(readsForText)
  useEffect(() => {
    const startIfRead = () => client.isFetching(readsForText) || useStarted.setState(true, true)
    if (reading > 0) return
    // A hidden window draws no frame.
    if (document.hidden) startIfRead()
    else requestAnimationFrame(() => setTimeout(startIfRead))
  })
  return null
}

/** Ends the start once the text is drawn, or whatever there is in its place. */
export const Start = () => !useStarted() && <Watch />
