-- The steps that a pass reads lie together, however many rounds of a loop are archived.
alter table signalbox.execution_steps
    drop constraint step_is_recorded_once,
    add constraint step_is_recorded_once primary key (execution_id, archived, step),
    -- Of a loop or an invoke: the seq of the last event that was taken in it.
    add column reached_seq bigint;

-- Functions and views: 021960fde55b4773ca0badb3e23dc13493f392102202cfef466ac67935bc5475
