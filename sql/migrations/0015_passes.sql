-- One thing that a pass of an execution has done. take_actions says what each kind has.
create type signalbox.step_action as (
    execution_id uuid, token bigint, kind text, step text, name text, value jsonb, metadata jsonb, message text, key text,
    span interval, flag boolean, run integer, steps text[]);

-- Its steps could not be recorded with others, so each is recorded as it is taken.
alter table signalbox.jobs add column one_by_one boolean not null default false;

-- A claim adds the lease and the worker's name, which may double the row. If that fits on the page, no index is touched.
alter table signalbox.jobs set (fillfactor = 33);

-- It has had a cancel_on, to which executions may still be subscribed.
alter table signalbox.tasks add column had_cancel_on boolean not null default false;

-- The condition holds for every row, so only a query that states it can use the index. After a backlog the indexes of open
-- work are large and nearly empty, and the planner would take this one for them and sort all that is pending in each round.
drop index signalbox.effects_by_channel;
create index effects_by_channel on signalbox.effect_ledger (channel_id, status, id) with (deduplicate_items = off) where channel_id > 0;

-- As in that one, equal entries are only versions of one row, soon dead. Merging them costs more than it saves.
alter index signalbox.effect_ledger_pkey set (deduplicate_items = off);
alter index signalbox.effect_key_is_unique set (deduplicate_items = off);

drop function if exists signalbox.claim_jobs, signalbox.sleep_job, signalbox.finish_round, signalbox.wake_workers,
    signalbox.limit_statements;

-- Functions and views: a8ee2bdd8464a4114c98847f227fff8b46f61cac86662816736e4ef6ec06941f
