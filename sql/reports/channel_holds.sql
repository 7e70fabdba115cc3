-- What each channel's due effects wait for, as open_work says it.
create or replace view signalbox.channel_holds as
select p.id, p.name,
       case when (select signalbox.hold_reason()) is not null
                 or exists (select from signalbox.live_workers where problems ? p.name) then 'person'
            when s.paused_at is not null and (s.paused_by is not null or num_nonnulls(s.probe_at, s.trial_at) = 0) then 'paused_channel'
            when s.paused_at is not null then 'receiver'
            when s.next_send_at > signalbox.statement_time() - coalesce(p.send_spacing, '0') then 'rate_limit'
            else 'worker' end as waits_for
from signalbox.channel_policies p
join signalbox.channel_states s on s.channel_id = p.id;
