import type { Phrases } from './phrases'

export const evaluationPhrases = {
  evaluation: {
    needsModel: [
      '接上模型之后，可以在这里测试审稿模型，或盲比两种起草方式。',
      'With a model set up, you can test a reviewer here, or compare two ways of drafting blind.',
    ],
    chapters: ['{{count}} 章', '{{count}} chapters', 'One chapter'],

    trial: ['测试我的审稿模型', 'Test my reviewer'],
    trialHint: [
      '在你章节的副本里埋入与前文相矛盾的句子，看模型找到多少，又有多常冤枉没错的正文，好挑出够用而最便宜的那个。你的正文不会变。',
      'Contradictions are planted in copies of your chapters, to see how many a model finds and how often it objects to text that is right, so you can pick the cheapest that will do. Your text is not changed.',
    ],
    slips: ['埋什么样的错', 'What kind of slip'],
    subtle: ['细微的', 'Subtle'],
    blunt: ['直白的', 'Blunt'],
    subtleHint: [
      '由写作模型照着很早的某个细节写错一句。只写一次，之后测别的模型用同一批。',
      'The writing model gets a detail from far back wrong in passing. It does so once, and every model is tested on the same slips.',
    ],
    bluntHint: [
      '直接否认设定里的一条事实。写它不花钱，结果是模型的上限。',
      "A fact of the bible is flatly denied. That costs nothing to write, and the result is the model's best case.",
    ],
    tryModel: ['测一个模型…', 'Test a model…'],
    howMany: ['用多少章', 'How many chapters'],
    fewer: [
      '只有 {{count}} 章能埋这种错。',
      'Only {{count}} chapters can take such a slip.',
      'Only one chapter can take such a slip.',
    ],
    trialResult: [
      '找到 {{found}}；对原文有异议 {{objected}}',
      'Found {{found}}; objected to the untouched text in {{objected}}',
    ],
    found: ['找到了', 'Found'],
    missed: ['漏掉了', 'Missed'],
    objected: ['对原文的异议：{{quote}}', 'Objected to: {{quote}}'],

    compare: ['盲比两种写法', 'Compare two ways, blind'],
    compareHint: [
      '把选定的章节按当时已知的内容重写两遍：换模型、换提示词或换上下文，再由评委模型和你盲评。这些稿子永远不会进入正文。',
      'Chosen chapters are drafted twice, from what was known at the time, with another model, prompt or context. Judge models and you score them blind. These drafts can never become text.',
    ],
    dataset: ['题集', 'A set of chapters'],
    newDataset: ['选章节…', 'Choose chapters…'],
    newVersion: ['另存新版本', 'New version'],
    locked: ['用过了，已锁定', 'Used, and so locked'],
    whichTask: ['比什么', 'What is compared'],
    task: {
      draft: ['起草整章', 'Drafting a chapter'],
      rewrite: ['改写一段', 'Rewriting a passage'],
      plan: ['构思走向', 'Planning a chapter'],
      read: ['整理记忆', 'Reading for memory'],
    },
    rubricFor: {
      rewrite: [
        '忠实：情节和对话的意思没有变\n文笔：比原文好\n口吻：还像这位作者',
        'Faithful: the events and the sense are kept\nProse: it is better than before\nVoice: it still sounds like this author',
      ],
      plan: [
        '连贯：接得上前文，不与设定相抵触\n新意：不是最先想到的那种\n伏笔：用上了该回收的线',
        'Fit: it follows on, and agrees with the bible\nFreshness: it is not the first thing that comes to mind\nThreads: it uses those that are due',
      ],
      read: [
        '准确：每一条都有正文为证\n完整：要紧的变化都记下了\n简洁：没有记下无关的事',
        'Accuracy: the text bears out every note\nCoverage: every change that matters is there\nEconomy: nothing trivial is noted',
      ],
    },
    usualName: ['常用题集', 'Usual chapters'],
    replayed: ['要重写的章节', 'Chapters to replay'],
    addChapter: ['再加一章…', 'Add a chapter…'],
    rubric: ['评分标准', 'Rubric'],
    rubricHint: [
      '一行一项，冒号后面写说明。每项 1 到 10 分。',
      'One point on each line, with what it means after a colon. Each is scored from 1 to 10.',
    ],
    usualRubric: [
      '连贯：不与前文和设定相抵触\n完成度：细纲里的事都写到了，没有抢下一章的戏\n场面：写的是场景，不是概述\n人物：各有各的声口\n结尾：让人想读下一章',
      'Continuity: agrees with what came before\nBeats: covers them, and does not spend the next chapter\nScene: shows scenes, not summary\nVoices: each person sounds like themselves\nEnding: pulls the reader on',
    ],
    start: ['开始对比…', 'Compare…'],
    arm: ['写法 {{name}}', 'Way {{name}}'],
    asNow: ['照现在的', 'as it is now'],
    budget: ['上下文预算', 'Context budget'],
    cast: ['人物卡上限', 'Most cards'],
    judges: ['评委模型', 'Judge models'],
    judgesHint: [
      '不知道哪稿是谁写的，读的先后也会对调',
      'They are not told which is which, and read in alternating order',
    ],
    addJudge: ['加一位评委', 'Add a judge'],
    outcome: ['{{name}} 的结果', 'Result of {{name}}'],
    scores: ['平均分 ± 标准差', 'Mean ± deviation'],
    wins: ['A 胜 : B 胜 : 平', 'A wins : B wins : ties'],
    allJudges: ['全部评委模型', 'All judge models'],
    you: ['你', 'You'],
    judging: ['评审 {{cost}}', 'judging {{cost}}'],
    judge: ['盲评{{chapter}}', 'Judge {{chapter}} blind'],
    reread: ['再看{{chapter}}', 'See {{chapter}}'],
    given: ['原文', 'The text that both were given'],
    blind: ['哪一稿更好？', 'Which is better?'],
    left: ['左稿', 'Left'],
    right: ['右稿', 'Right'],
    reason: ['理由', 'Why'],
    reveal: ['打分并揭晓', 'Score and reveal'],
  },
} satisfies Phrases
