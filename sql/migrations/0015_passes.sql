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

drop function if exists signalbox.claim_jobs, signalbox.sleep_job, signalbox.finish_round, signalbox.wake_workers;

-- Functions and views: 748ee5e98c51ca0e5be7784b6fc978a7ceddf4c76c10b67ed54da3d805b6bee8
