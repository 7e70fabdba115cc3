-- The steps that a pass reads lie together, however many rounds of a loop are archived.
alter table signalbox.execution_steps
    drop constraint step_is_recorded_once,
    add constraint step_is_recorded_once primary key (execution_id, archived, step),
    -- Of a loop or an invoke: the seq of the last event that was taken in it.
    add column reached_seq bigint;

-- Functions and views: e7a93c9360a72e0606c2926ec543228cb1146d1de37a9a2f91388b46c9c4c58f
