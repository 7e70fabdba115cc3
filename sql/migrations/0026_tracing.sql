-- Spans are queued only while a worker exports them, which it says here again and again.
create table signalbox.tracing (
    until          timestamptz not null,
    -- The share of traces that is sampled, and whether a traceparent's own flag goes before that.
    ratio          float8 not null,
    follows_parent boolean not null,
    is_the_row     boolean primary key default true check (is_the_row)
);

-- What has ended and is yet to become spans, a row for each batch. A crash may as well empty it.
create unlogged table signalbox.span_queue (
    seq        bigint generated always as identity primary key,
    queued_at  timestamptz not null,
    kind       text not null constraint span_kind_is_known check (kind in ('dispatch', 'step', 'execution', 'attempt')),
    -- Of events, or of executions.
    ids        uuid[],
    steps      text[],
    effect_ids bigint[],
    tokens     bigint[]
);
alter table signalbox.span_queue alter ids set storage external, alter steps set storage external;

create type signalbox.span as (
    trace_id text, span_id text, parent_span_id text, trace_state text, kind text, name text,
    started_at timestamptz, finished_at timestamptz, has_failed boolean, attributes jsonb, linked_trace_id text, linked_span_id text);

create index events_by_trace on signalbox.event_log ((substr(metadata ->> 'traceparent', 4, 32) collate "C"), seq)
where metadata ->> 'traceparent' is not null;

drop function if exists signalbox.send_contents, signalbox.job_details, signalbox.claim_jobs, signalbox.steps_of;
