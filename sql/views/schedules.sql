-- Schedules with their last and next ticks. One that is paused has no next.
create or replace view signalbox.schedules as
select name, settings ->> 'cron' as cron, settings ->> 'timezone' as timezone, settings ->> 'emit' as event,
       paused_by is not null as paused, paused_by, last_at, last_event_id, next_at, missed_from, missed_until,
       origin = 'run_time' as set_at_run_time, settings -> 'payload' as payload
from signalbox.schedule_states;
