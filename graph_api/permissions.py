"""The weakest role that may use each field. A field that is not listed needs ADMIN, and fails a test.

Roles say which fields a key may use; `guards.py` says on whose data.
"""

from memory_graph.model.vocabulary import KeyRole

_MEMORY = "text revision provenance confidence status learnedAt lastSeenAt expiresAt tags speaker"
_MEMORY_IN_DEPTH = """
    deletedAt erasure quarantined quarantineReason typeLabel extractor extractorVersion portraits summaries
    digests user extractedAt sources revisions history injections receivingSessions impact withheldQuotes
    unfinishedErasure forgotten replacedAt uses expiredInjectionCount
"""
_DERIVED = """
    text current createdAt writer injections receivingSessions sources withheld erasure uses expiredInjectionCount
"""
_USAGE = "chat background total"
_TALLY = """
    sessionCount messageCount memoryCount derivedCount partCount noteCount referenceCount alsoErased
    possibleParaphrases
"""

_DECLARED: dict[KeyRole, dict[str, str]] = {
    KeyRole.END_USER: {
        "Query": "viewer",
        "Mutation": "sessionStart chat turnRestore turnRate ownMemoryCorrect ownMemoryForget",
        "Subscription": "chat",
        "Viewer": "keyId role expiresAt agent user sessions session memories",
        "OwnMemory": "text learnedAt byBuilder",
        "OwnMemoryPayload": "memory held",
        "Agent": "name",
        "User": "externalId name email timeZone",
        "Session": "number mode externalId startedAt endedAt turns turn turnCount transcriptExpiredAt",
        "Turn": "index at state replacedAt userMessage reply rating",
        "Message": "role text at expiredAt",
        "ChatEvent": "delta turn",
        "SessionPayload": "session",
        "TurnPayload": "turn",
        "UserError": "code field message",
        "PageInfo": "hasNextPage hasPreviousPage startCursor endCursor",
    },
    KeyRole.RUNTIME: {
        "Query": "agent user session turn",
        "Mutation": """
            chatContinue turnPrepare turnContinue turnComplete sessionEnd sessionReset transcriptImport
            userCreate userUpdate apiKeyCreate apiKeyRevoke factPropose memoryAdd memorySearch
        """,
        "Subscription": "chatContinue",
        "Agent": "user pendingJobCount failedJobCount",
        "User": "createdAt revenue agent sessionCount sessions recall",
        "Session": "imported resealedAt channel deletedAt postProcessedAt agent user references promptsExpiredAt",
        "Turn": """
            error channel session messages manifest manifests ratingComment ratedAt uses usesMethod promptExpiredAt
        """,
        "Message": "externalId name toolCalls toolCallId turn",
        "Attachment": "kind mediaType sha256 sent",
        "Manifest": """
            options attachments
            number at caller model tokenCount tokenBudget messages tools injections factCount commitmentCount
            l3 l5 omittedTurnCount tokenShares
        """,
        "Injection": "layer text label revision rank score turn item signals",
        "Use": "item turn relation start end quote score method revision sentText",
        "RecallHit": "text score item signals messages metadata",
        "MemorySearchResult": "text label layer score item metadata",
        "MemorySearchPayload": "results turn",
        "MemoryAddPayload": "facts commitments session",
        "Memory": _MEMORY,
        "Fact": f"{_MEMORY} essential metadata allMetadata",
        "Commitment": f"{_MEMORY} state promisedBy dueAt",
        "Trajectory": _MEMORY,
        "ApiKey": "role expiresAt agent user name hint createdAt createdBy revokedAt revokedBy",
        "Reference": "name kind locator reportedAt",
        "ToolCall": "id name arguments",
        "Signal": "name value",
        "Money": "amount currency",
        "PinnedFacts": "pinnedFactIds",
        "CompactionPreview": "preview",
        "TokenShare": "part tokens",
        "Claim": "kind text outcome reason score extractor createdAt turn source fact commitment",
        "Source": "start end quote message turn role tool",
        "ClaimPayload": "claim",
        "UserPayload": "user",
        "ApiKeyPayload": "apiKey secret",
    },
    KeyRole.BUILDER: {
        "Query": "node agents fact apiKeys erasurePreview",
        "Mutation": """
            agentUpdate agentReextract agentFindUses harvestRun jobRerun jobRerunAll sessionDelete sessionReprocess
            factAdd factEdit factUpdate factDelete factRestore factReinstate factErase trajectoryEdit
            commitmentUpdate commitmentDelete commitmentRestore commitmentErase userErase doubtDismiss doubtRestore
            turnReplay turnAttribute noteAdd noteDelete reviewRelease reviewKeep reviewDismiss claimAccept claimDismiss
            retentionRun
        """,
        "Subscription": "memoryChanged jobsChanged turnsChanged",
        "Agent": """
            instructions typeLabel model memoryGuidance neverRemember neverRememberPatterns createdAt erasure
            revision trustedTools usersManageMemory findsUses
            erasures knowledge users digest reviews doubts notes jobs jobTotals reextractionEstimate turnCount chatModel
            deliveries search usage costliestUsers memoryHealth unfinishedErasure events retention retentionPreview
        """,
        "User": """
            facts commitments trajectory portrait portraits memoryCounts turns turnCount lastActiveAt erasure usage
            unfinishedErasure
        """,
        "Session": "summary snapshot verify erasure",
        "Turn": "extracted learnings claims notes extraction whyNot diff usage",
        "Message": "quarantined erasure mayRepeatErased uses",
        "Reference": "uses",
        "Manifest": "knowledge sessionSummaries cutOff nearMisses exclusions sentInside",
        "Memory": _MEMORY_IN_DEPTH,
        "Fact": f"{_MEMORY_IN_DEPTH} notedByAgent supersededBy lastEdit",
        "Commitment": f"{_MEMORY_IN_DEPTH} closedBy",
        "Trajectory": f"{_MEMORY_IN_DEPTH} derivedFrom",
        "Derived": _DERIVED,
        "Digest": _DERIVED,
        "Portrait": f"{_DERIVED} status version harvestCount tags firstCreatedAt sourceCount",
        "SessionSummary": f"{_DERIVED} lastTurnIndex prose openThreads userProfile facts keyEvents session",
        "OpenThread": "description nextAction blockedBy priority",
        "UserProfile": "domainLiteracy interactionStyle inferredProject statedGoals notableInsights",
        "KeyEvent": "summary outcome turnIndex",
        "Snapshot": "postProcessedAt facts commitments trajectory",
        "SnapshotEntry": "memory text revision status state essential isNew",
        "Learning": "memory revision outcome",
        "Revision": "number text provenance at author",
        "Change": "kind recordedAt saidAt author revision status reason",
        "ReceivingSession": "turnCount revisions session",
        "Explanation": "verdict detail revision score scoreAtMost cutOff carriedBy reception inside",
        "ManifestDiff": """
            added removed changed unchangedCount instructionsChanged toolsChanged modelChanged tokenChange
        """,
        "ChangedInjection": "before after",
        "Impact": "revision turnCount sessionCount userCount turns sessions users byRevision used",
        "AffectedTurn": "revisions through turn",
        "AffectedSession": "revisions through turnCount firstAt lastAt session",
        "AffectedUser": "revisions through turnCount firstAt lastAt user",
        "ReplayPayload": "reply originalReply controlReply messages altered",
        "AttributionPayload": "attribution",
        "Attribution": "suspects trials originalReply controlReplies variation modelCalls",
        "Trial": "leftOut reply change changedTheAnswer",
        "UsageSplit": _USAGE,
        "UsageReport": f"{_USAGE} byDay byModel",
        "UsageOfDay": f"{_USAGE} day",
        "UsageOfModel": f"{_USAGE} model",
        "UsageTotals": """
            callCount promptTokens replyTokens cachedTokens costUsd pricedCostUsd unpricedCallCount estimatedCallCount
        """,
        "SearchHit": "item at start end snippet",
        "SnippetPart": "text matches",
        "MemoryHealth": """
            mostInjected neverInjected onlyInside neverSent mostCorrected overdueCommitments rejectedExtractions
            tokensByDay
        """,
        "Doubt": "memory score useCount reasons",
        "DoubtReason": "kind evidence",
        "DoubtEvidence": "turn use correctedIn conflictsWith claim",
        "DoubtPayload": "memory",
        "CountedMemory": "memory times",
        "RejectionCount": "reason times",
        "TokenDay": "day promptCount tokenShares",
        "MemoryCount": "kind active inactive",
        "KnowledgeDelivery": "delivery reception fact",
        "OmittedItem": "reason score item",
        "Note": "text betterReply provenance author createdAt turn trainingExample",
        "Review": "id reviewedAt reviewedBy kind reason state text subject source conflictsWith user",
        "Job": "kind state outcome attempts error createdAt finishedAt durationMs tokensUsed rejections subject",
        "Event": "kind change at subjectId subject user",
        "Retention": "testSessionDays promptDays transcriptDays inactiveUserDays",
        "RetentionPreview": "inactiveUserCount testSessionCount transcriptCount turnCount promptCount",
        "JobTotals": "done tokensUsed rejections",
        "ReextractionEstimate": "model sessionCount turnCount modelCalls inputTokens",
        "Verification": "intact firstBrokenTurnIndex detail",
        "Erasure": f"{_TALLY} at author subject unfinished",
        "ErasurePreview": _TALLY,
        "AgentPayload": "agent",
        "FactPayload": "fact",
        "CommitmentPayload": "commitment",
        "TrajectoryPayload": "trajectory",
        "NotePayload": "note",
        "ReviewPayload": "review",
        "JobPayload": "job",
    },
    KeyRole.ADMIN: {
        "Mutation": "agentCreate agentErase webhookCreate webhookRetry webhookDelete",
        "Agent": "webhooks",
        "Webhook": """
            url kinds createdAt createdBy enabled failureCount lastError lastFailedAt lastDeliveredAt undeliveredCount
        """,
        "WebhookPayload": "webhook secret",
    },
}

ROLES = {
    (kind, name): role
    for role, kinds in _DECLARED.items()
    for kind, names in kinds.items()
    for name in names.split()
}


def is_plumbing(kind: str, name: str) -> bool:
    """Says whether a field needs no role of its own, as it shows no more than the field that leads to it."""
    paging = kind.endswith(("Connection", "Edge"))
    own_id = name == "id" and (kind, name) not in ROLES
    return paging or own_id or name == "userErrors" or kind.startswith("__") or name.startswith("__")


def role_for(kind: str, name: str) -> KeyRole:
    return KeyRole.END_USER if is_plumbing(kind, name) else ROLES.get((kind, name), KeyRole.ADMIN)
