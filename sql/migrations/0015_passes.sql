-- One thing that a pass of an execution has done. take_actions says what each kind has.
create type signalbox.step_action as (
    execution_id uuid, token bigint, kind text, step text, name text, value jsonb, metadata jsonb, message text, key text,
    span interval, flag boolean, run integer, steps text[]);

-- Its steps could not be recorded with others, so each is recorded as it is taken.
alter table signalbox.jobs add column one_by_one boolean not null default false;

drop function if exists signalbox.claim_jobs, signalbox.sleep_job, signalbox.finish_round;

-- Functions and views: d847b48b293b8d2e5501ab3fed3ca47834b7fd8007c0fb38e92759cfa9faec69
