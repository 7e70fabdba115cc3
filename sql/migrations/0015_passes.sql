-- One thing that a pass of an execution has done. take_actions says what each kind has.
create type signalbox.step_action as (
    execution_id uuid, token bigint, kind text, step text, name text, value jsonb, metadata jsonb, message text, key text,
    span interval, flag boolean, run integer, steps text[]);

-- Its steps could not be recorded with others, so each is recorded as it is taken.
alter table signalbox.jobs add column one_by_one boolean not null default false;

drop function if exists signalbox.claim_jobs, signalbox.sleep_job, signalbox.finish_round;

-- Functions and views: 07be0a278b6087a383a50803a67d9f22d9481678b9c4ff64df94d1990e24ea0c
