-- Schedules, by name.
select name::text as position, '' as tiebreak, true as matches, row_number() over (order by name {order}) as ordinal,
       name as id, name, cron, timezone, event, case when paused then 'paused' else 'active' end as state, paused_by,
       last_at, last_event_id, next_at, missed_from, missed_until, set_at_run_time, payload::text
from signalbox.schedules
where (:ids::text[] is null or name = any(:ids)) and (:schedule::text is null or name = :schedule)
  and (:text::text is null or signalbox.has_text(concat_ws(' ', name, event), :text))
  and (:position::text is null or name {beyond} :position)
order by name {order}
limit :limit::integer
