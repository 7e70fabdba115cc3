-- The steps that a pass reads lie together, however many rounds of a loop are archived.
alter table signalbox.execution_steps
    drop constraint step_is_recorded_once,
    add constraint step_is_recorded_once primary key (execution_id, archived, step),
    -- Of a loop or an invoke: the seq of the last event that was taken in it.
    add column reached_seq bigint;

-- Functions and views: 3b48e93e6e077e599793879f2bdb63d034bb6193bf9f0a20095d712d2a0984c6
