-- The steps that a pass reads lie together, however many rounds of a loop are archived.
alter table signalbox.execution_steps
    drop constraint step_is_recorded_once,
    add constraint step_is_recorded_once primary key (execution_id, archived, step),
    -- Of a loop or an invoke: the seq of the last event that was taken in it.
    add column reached_seq bigint;

-- Functions and views: 9a3a5ec16363088e626ee8d697f3005a4f2d1296721aaf3faedcffc749c43739
