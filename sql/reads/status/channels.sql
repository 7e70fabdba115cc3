-- Channels with their state and their effects by status.
select name, kind,
       case when removed then 'removed' when paused then 'paused' when problem is not null then 'blocked' else 'active' end as state,
       pending, delivered, ambiguous, failed, discarded, duplicate_suppressed, paused, paused_by, pause_reason, problem
from signalbox.channel_status
order by removed, name
