// Written from the migrated database by `npm run schema-types`.
import type { ColumnType, Generated } from 'kysely'
import type { JsonColumns } from './json-columns'

export interface Tables {
  accepts: {
    decisionId: string
    workId: string
    candidateId: string
    chapterIds: string[]
    replaced: ColumnType<JsonColumns['replaced'] | null, string | null, string | null>
    wasAccepted: boolean
  }
  agentVersions: {
    agent: string
    version: number
    agentPrompts: ColumnType<JsonColumns['agentPrompts'], string, string>
    agentSettings: ColumnType<JsonColumns['agentSettings'], string, string>
    skillFile: ColumnType<JsonColumns['skillFile'] | null, string | null, string | null>
    note: string
    active: Generated<boolean>
    createdAt: Generated<string>
  }
  aliases: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    entityId: string
    name: string
  }
  attributions: {
    workId: string
    versionId: string
    origin: 'typed' | 'pasted' | 'imported' | 'generated'
    candidateId: string | null
    length: number
  }
  auditLog: {
    id: string
    workId: string | null
    actor: 'author' | 'system' | 'outside'
    action: string
    detail: ColumnType<JsonColumns['detail'], string, string>
    createdAt: string
    hash: string
    hashVersion: number
  }
  beliefs: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    secret: string
    entityId: string
    instead: string | null
  }
  briefs: {
    id: string
    workId: string
    chapterId: string | null
    length: number | null
    viewpoint: Generated<string>
    tense: Generated<string>
    hook: Generated<string>
    withhold: Generated<string>
    stopAt: Generated<string>
    directions: ColumnType<JsonColumns['directions'] | null, string | null, string | null>
  }
  callEnds: {
    callId: string
    workId: string | null
    actualModel: string | null
    finishReason: string | null
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
    replyHash: string | null
    inputTokens: number | null
    cachedTokens: number | null
    cacheWriteTokens: number | null
    outputTokens: number | null
    costMicros: number | null
    estimated: Generated<boolean>
    endedAt: Generated<string>
    thinkingTokens: number | null
  }
  calls: {
    id: string
    workId: string | null
    runId: string
    agent: string
    promptVersion: string
    tier: 'writer' | 'analyst' | 'light'
    provider: string
    requestedModel: string
    fellBack: boolean
    prompt: ColumnType<JsonColumns['prompt'], string, string>
    currency: 'USD' | 'CNY'
    quotedMicros: number | null
    startedAt: Generated<string>
    thinking: 'off' | 'low' | 'high' | 'own' | null
    countedTokens: number | null
    repeatedTokens: number | null
    expectedTokens: number | null
  }
  candidates: {
    id: string
    seq: Generated<number>
    workId: string
    chapterId: string
    purpose: Generated<'production' | 'evaluation'>
    source: 'model' | 'snapshot' | 'anchored'
    state: 'streaming' | 'incomplete' | 'draft' | 'checking' | 'passed' | 'rejected' | 'accepted' | 'archived' | 'undone' | 'merged' | 'discarded' | 'superseded' | 'expired'
    text: string
    baseHash: string
    anchor: ColumnType<JsonColumns['anchor'] | null, string | null, string | null>
    steering: ColumnType<JsonColumns['steering'] | null, string | null, string | null>
    providerId: string | null
    model: string | null
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
    createdAt: Generated<string>
  }
  carets: {
    chapterId: string
    workId: string
    caret: number
  }
  chapterOutput: {
    workId: string
    chapterId: string
    day: string
    written: number
    generated: number
  }
  chapterPatterns: {
    workId: string
    chapterId: string
    patternId: string
  }
  chapterTexts: {
    chapterId: string
    workId: string
    revision: Generated<number>
    doc: ColumnType<JsonColumns['doc'], string, string>
    plain: string
    hash: string
    noted: string | null
    shares: ColumnType<JsonColumns['shares'], string, string>
  }
  chapters: {
    id: string
    workId: string
    volumeId: string | null
    sortKey: string | null
    trashed: ColumnType<JsonColumns['trashed'] | null, string | null, string | null>
    kind: 'regular' | 'front' | 'prologue' | 'extra' | 'epilogue'
    title: string
    sourceHeading: string | null
    status: 'planned' | 'writing' | 'accepted' | 'published'
    length: Generated<number>
    updatedAt: Generated<string>
    emptied: ColumnType<JsonColumns['emptied'] | null, string | null, string | null>
  }
  checklistItems: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    factId: string
    done: Generated<boolean>
  }
  checks: {
    id: string
    workId: string
    candidateId: string
    textHash: string
    health: number | null
    formula: number
    outcome: ColumnType<JsonColumns['outcome'], string, string>
    createdAt: Generated<string>
  }
  contextChoices: {
    workId: string
    chapterId: string
    targetId: string
    choice: 'pinned' | 'excluded'
  }
  craftSettings: {
    workId: string
    driftThreshold: number | null
    templateKey: string | null
    leadsChosen: Generated<boolean>
  }
  dailyOutput: {
    workId: string
    day: string
    written: number
    generated: number
  }
  datasets: {
    id: string
    workId: string
    name: string
    version: number
    criteria: ColumnType<JsonColumns['criteria'], string, string>
    replays: ColumnType<JsonColumns['replays'], string, string>
    locked: Generated<boolean>
  }
  decisionReasons: {
    workId: string
    decisionId: string
    text: string
  }
  decisions: {
    id: string
    workId: string
    chapterId: string | null
    candidateId: string | null
    subjectId: string | null
    kind: 'accept' | 'merge' | 'discard' | 'keep' | 'confirm' | 'decline' | 'undo'
    actor: Generated<'author'>
    commandId: string | null
    rationale: Generated<string>
    planId: string | null
    createdAt: string
    hash: string
    hashVersion: number
  }
  desks: {
    workId: string
    dailyTarget: number | null
    scratchpad: Generated<string>
    words: Generated<string[]>
  }
  dialects: {
    providerId: string
    model: string
    dialect: ColumnType<JsonColumns['dialect'], string, string>
  }
  digests: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    text: string
    basis: ColumnType<JsonColumns['basis'], string, string>
    echoes: ColumnType<JsonColumns['echoes'], string, string>
    state: Generated<'intact' | 'check' | 'stale'>
    sampledPhrases: string[] | null
  }
  dismissals: {
    id: string
    workId: string
    chapterId: string
    review: string
    kind: string
    about: string
    quote: string
    reason: string
    firstWords: string
  }
  draftNotes: {
    id: string
    workId: string
    chapterId: string
    text: string
  }
  edits: {
    id: string
    workId: string
    kind: 'split' | 'merge' | 'move' | 'moveVolume' | 'trash' | 'dissolve' | 'replace' | 'rename' | 'import'
    chapterIds: string[]
    words: string[]
    count: number
    undoing: ColumnType<JsonColumns['undoing'], string, string>
    createdAt: Generated<string>
  }
  entities: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    type: string
    name: string
    role: string | null
  }
  evaluationPairs: {
    id: string
    workId: string
    jobId: string
    chapterId: string
    firstId: string
    secondId: string
    swapped: boolean
  }
  events: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    type: string
    title: string
    entityIds: string[]
    fieldValues: ColumnType<JsonColumns['fieldValues'], string, string>
  }
  exchanges: {
    id: string
    workId: string
    chapterId: string
    candidateId: string | null
    question: string
    reply: Generated<string>
    past: string
    streaming: Generated<boolean>
    aside: Generated<boolean>
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
    withPlan: Generated<boolean>
    wholeBook: Generated<boolean>
  }
  facts: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    subject: 'entity' | 'work' | 'chapter'
    entityId: string | null
    field: string
    op: 'set' | 'add' | 'unset' | 'change'
    value: string | null
    canon: Generated<boolean>
    total: string | null
    replaces: string | null
  }
  findings: {
    id: string
    workId: string
    candidateId: string | null
    review: string
    kind: string
    blocking: boolean
    quote: string
    message: string
    fix: string | null
    against: ColumnType<JsonColumns['against'] | null, string | null, string | null>
    places: ColumnType<JsonColumns['places'], string | undefined, string>
    callId: string | null
    chapterId: string | null
    remedy: string | null
    fixed: Generated<boolean>
  }
  frozenContexts: {
    runId: string
    workId: string
    hash: string
    budget: number
  }
  jobSteps: {
    jobId: string
    workId: string
    key: string
    label: string
    result: ColumnType<JsonColumns['result'] | null, string | null, string | null>
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
  }
  jobs: {
    id: string
    workId: string | null
    kind: 'import' | 'export' | 'replace' | 'remember' | 'notes' | 'parse' | 'drafts' | 'style' | 'scan' | 'shelf' | 'evaluation' | 'trial' | 'cast'
    label: string
    input: ColumnType<JsonColumns['input'] | null, string | null, string | null>
    state: Generated<'running' | 'pausing' | 'paused' | 'done' | 'failed' | 'cancelled' | 'interrupted'>
    done: Generated<number>
    total: Generated<number>
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
    createdAt: Generated<string>
  }
  ledgerTexts: {
    workId: string | null
    hash: string
    gzipped: Buffer | null
    body: ColumnType<JsonColumns['body'] | null, string | null, string | null>
  }
  memories: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
  }
  mentions: {
    chapterId: string
    workId: string
    stretches: ColumnType<JsonColumns['stretches'], string, string>
  }
  merges: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    entityId: string
    intoId: string
  }
  migrations: {
    name: string
  }
  models: {
    providerId: string
    model: string
    listing: ColumnType<JsonColumns['listing'] | null, string | null, string | null>
    terms: ColumnType<JsonColumns['terms'] | null, string | null, string | null>
  }
  movedReviews: {
    workId: string
    chapterId: string
    candidateId: string
    absorbed: Generated<boolean>
  }
  notes: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    decided: boolean
    title: string
    text: string
  }
  outsideAccess: {
    workId: string
    open: boolean
  }
  paceTemplates: {
    language: 'zh' | 'en'
    key: string
    template: ColumnType<JsonColumns['template'], string, string>
  }
  patterns: {
    id: string
    itemId: string
    kind: 'opening' | 'hook' | 'payoff'
    name: string
    method: string
    quote: string
    heading: string
    state: Generated<'pending' | 'confirmed' | 'declined'>
  }
  plans: {
    id: string
    seq: Generated<number>
    workId: string
    volumeId: string | null
    chapterId: string | null
    part: 'notes' | 'genre' | 'logline' | 'premise' | 'theme' | 'points' | 'structure' | 'story' | 'volume' | 'beats' | 'detail'
    text: string
    decisionId: string | null
    createdAt: Generated<string>
  }
  preferences: {
    key: string
    value: ColumnType<JsonColumns['value'], string, string>
  }
  proposalBatches: {
    id: string
    workId: string
    source: 'notes' | 'planner' | 'outliner' | 'plan' | 'world' | 'cast' | 'skill' | 'voice'
    label: string
    note: string
    runId: string | null
    createdAt: Generated<string>
  }
  proposals: {
    id: string
    workId: string
    candidateId: string | null
    runId: string | null
    chapterId: string | null
    agent: string | null
    change: ColumnType<JsonColumns['change'], string, string>
    quote: string | null
    readHash: string | null
    risk: 'low' | 'medium' | 'high'
    tick: boolean | null
    state: Generated<'pending' | 'confirmed' | 'declined' | 'expired'>
    originalQuote: string | null
    batchId: string | null
    volumeId: string | null
    chapterOffset: Generated<number>
    conflicts: ColumnType<JsonColumns['conflicts'], string | undefined, string>
    decisionId: string | null
  }
  providers: {
    id: string
    name: string
    protocol: 'openai' | 'anthropic' | 'gemini'
    url: string
    model: string
    keySource: 'none' | 'keychain' | 'session' | 'env'
    keyVariable: string | null
    preset: 'openai' | 'anthropic' | 'gemini' | 'deepseek' | 'kimi' | 'qwen' | 'glm' | 'doubao' | 'siliconflow' | 'openrouter' | 'newapi' | 'ollama' | 'llamacpp' | 'lmstudio' | null
    currency: 'USD' | 'CNY'
    proxy: string | null
    callsAtOnce: number
    workspace: string | null
  }
  publications: {
    chapterId: string
    workId: string
    title: string
    number: number | null
    text: string | null
    revision: number | null
    wasAccepted: boolean
    publishedAt: Generated<string>
    volume: string | null
  }
  purgedCalls: {
    id: string
    startedAt: string
    tier: string
    provider: string
    model: string
    currency: 'USD' | 'CNY'
    micros: number | null
    estimated: boolean
    inputTokens: number | null
    cachedTokens: number | null
    outputTokens: number | null
  }
  qualityResults: {
    id: string
    workId: string
    runId: string
    judge: string
    rubric: string
    conclusion: 'clean' | 'notes' | 'blocked' | 'scored' | 'failed'
    score: number | null
    remarks: ColumnType<JsonColumns['remarks'], string, string>
  }
  readRewrites: {
    workId: string
    hash: string
  }
  receipts: {
    runId: string
    workId: string | null
    turn: number
    stage: 'generation' | 'detection' | 'supplement' | 'rewrite' | 'accept'
    callId: string | null
    decisionId: string | null
    hash: string
    hashVersion: number
  }
  relations: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    fromId: string
    toId: string
    type: string
    ended: boolean
    fieldValues: ColumnType<JsonColumns['fieldValues'], string, string>
  }
  removals: {
    id: string
    workId: string
    chapterId: string | null
    volumeId: string | null
    versionId: string | null
    part: string
    passages: ColumnType<JsonColumns['passages'], string, string>
    removedAt: string
  }
  reviews: {
    workId: string
    candidateId: string
    agent: string
    state: 'running' | 'done' | 'failed'
    memoryHash: string
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
    summary: ColumnType<JsonColumns['summary'] | null, string | null, string | null>
    readIds: Generated<string[]>
  }
  routes: {
    agent: string | null
    workId: string | null
    tier: 'writer' | 'analyst' | 'light' | null
    rank: number
    providerId: string
    model: string
  }
  rules: {
    id: string
    level: 'global' | 'genre' | 'style' | 'work'
    workId: string | null
    genre: string
    kind: 'guide' | 'banned' | 'sensitive' | 'allowed'
    topic: string
    text: string
    source: 'author' | 'dismissal' | 'note' | 'proposal'
    chapterId: string | null
    enabled: Generated<boolean>
    removed: Generated<boolean>
  }
  runEnds: {
    runId: string
    workId: string | null
    turn: number
    previous: string
    hash: string
    candidateLength: number | null
    candidateHash: string | null
    state: 'completed' | 'failed' | 'cancelled' | 'interrupted'
    failure: ColumnType<JsonColumns['failure'] | null, string | null, string | null>
    endedAt: string
    hashVersion: number
  }
  runs: {
    id: string
    workId: string | null
    chapterId: string | null
    candidateId: string | null
    trigger: 'draft' | 'continue' | 'expand' | 'rewrite' | 'directions' | 'talk' | 'voice' | 'check' | 'scan' | 'style' | 'plan' | 'generate' | 'skill' | 'shelf' | 'parse' | 'notes' | 'evaluation' | 'trial' | 'accept' | 'test'
    startedAt: Generated<string>
  }
  scans: {
    workId: string
    chapterId: string
    review: string
    textHash: string
    summary: ColumnType<JsonColumns['summary'] | null, string | null, string | null>
  }
  schemas: {
    workId: string
    key: string
    version: number
    parent: string | null
    label: string
    fields: ColumnType<JsonColumns['fields'], string, string>
    createdAt: Generated<string>
  }
  shelfBindings: {
    workId: string
    itemId: string
    shown: boolean
    searchable: boolean
    sent: boolean
  }
  shelfItems: {
    id: string
    title: string
    kind: 'book' | 'note'
    removed: Generated<boolean>
  }
  shelfSections: {
    versionId: string
    position: number
    heading: string
    front: boolean
    text: string
  }
  shelfVersions: {
    id: string
    itemId: string
    version: number
    hash: string
    language: 'zh' | 'en'
    length: number
    active: Generated<boolean>
    createdAt: Generated<string>
  }
  spendingCaps: {
    onlyRow: Generated<boolean>
    caps: ColumnType<JsonColumns['caps'], string, string>
  }
  styleSamples: {
    id: string
    workId: string
    chapterId: string | null
    label: string
    textHash: string
    traits: ColumnType<JsonColumns['traits'], string, string>
  }
  styleVersions: {
    workId: string
    version: number
    sampleIds: string[]
    createdAt: Generated<string>
  }
  threadSteps: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    threadId: string
    step: 'scheduled' | 'touched' | 'closed' | 'postponed' | 'abandoned'
    note: string
    dueFromChapterId: string | null
    dueFromOffset: number | null
    dueToChapterId: string | null
    dueToOffset: number | null
  }
  threads: {
    id: string
    seq: Generated<number>
    kind: Generated<'entities' | 'aliases' | 'merges' | 'facts' | 'relations' | 'events' | 'notes' | 'threads' | 'threadSteps' | 'digests' | 'checklistItems' | 'beliefs'>
    workId: string
    chapterId: string | null
    place: number | null
    source: 'author' | 'proposal' | 'import'
    decisionId: string | null
    evidence: ColumnType<JsonColumns['evidence'] | null, string | null, string | null>
    createdAt: Generated<string>
    retractedAt: string | null
    serial: number
    title: string
    note: string
    payoff: string
    importance: 'major' | 'minor'
    entityIds: string[]
    needs: string[]
  }
  tierThinking: {
    tier: 'writer' | 'analyst' | 'light'
    thinking: 'off' | 'low' | 'high' | 'own'
  }
  verdicts: {
    id: string
    workId: string
    pairId: string
    judge: string | null
    runId: string | null
    scores: ColumnType<JsonColumns['scores'], string, string>
    reason: string
  }
  versions: {
    id: string
    workId: string
    chapterId: string
    revision: number | null
    reason: 'import' | 'typing' | 'replaced' | 'take' | 'accept' | 'restore' | 'conflict' | 'set' | 'split' | 'merge' | 'rename' | 'undo' | 'snapshot'
    name: string | null
    decisionId: string | null
    doc: ColumnType<JsonColumns['doc'] | null, string | null, string | null>
    createdAt: Generated<string>
    baseId: string | null
    delta: ColumnType<JsonColumns['delta'] | null, string | null, string | null>
    output: ColumnType<JsonColumns['output'] | null, string | null, string | null>
    compared: Generated<boolean>
  }
  volumes: {
    id: string
    workId: string
    title: string
  }
  works: {
    id: string
    title: string
    language: 'zh' | 'en'
    chapterUnit: Generated<string>
    genre: Generated<string>
    premise: Generated<string>
    chapterLength: number
    contextBudget: Generated<number>
    skippedReviews: Generated<string[]>
    economy: Generated<boolean>
    state: Generated<'ongoing' | 'completed' | 'archived'>
    createdAt: Generated<string>
    trashedAt: string | null
    firstNumber: Generated<number>
    restartsInVolumes: Generated<boolean>
    recentChapters: Generated<number>
  }
}
