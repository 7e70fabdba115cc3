-- What is defined, by kind and name.
with defined as (
    select 1 as rank, 'event' as kind, name, origin,
           coalesce('filterable: ' || (select string_agg(field, ', ' order by field) from jsonb_object_keys(fields) field),
                    'no filterable fields') as summary
    from signalbox.event_definitions
    union all
    select 2, 'channel', name, 'file', kind from signalbox.channels where not removed
    union all
    select 3, 'route', route, 'file',
           string_agg(event_name, ', ' order by event_name) || ' → ' || (select string_agg(name, ', ' order by name) from signalbox.channels where id = any(channel_ids))
           || case when filter = '{}' then '' else ', filtered' end
           || case when noise -> 'digest' is not null then ', in digests' when noise is not null then ', throttled' else '' end
    from signalbox.event_subscriptions where kind <> 'wait' and kind = 'route' group by route, channel_ids, filter, noise
    union all
    select 4, case origin when 'file' then 'workflow' else 'task' end, name, origin,
           concat_ws(', ', 'on ' || (select string_agg(event_name, ', ') from signalbox.event_subscriptions
                                     where kind <> 'wait' and task_id = t.id), 'queue ' || queue)
    from signalbox.tasks t where not removed
    union all
    select 5, 'source', name, 'file', kind || ', at POST /v1/sources/' || name
           || coalesce(', ' || (select value from signalbox.counters where metric = 'source_refusals' and subject = name) || ' refused', '')
    from signalbox.sources
    union all
    select 6, 'schedule', name, 'file', format('%s in %s emits %s', cron, timezone, event) || case when paused then ', paused' else '' end
    from signalbox.schedules where not set_at_run_time
)
select rank::text as position, name as tiebreak, true as matches, row_number() over (order by rank {order}, name {order}) as ordinal,
       kind || ' ' || name as id, kind, name, origin, summary
from defined
where (:ids::text[] is null or kind || ' ' || name = any(:ids))
  and (:kind::text[] is null or kind = any(:kind)) and (:name::text is null or name = :name)
  and (:text::text is null or signalbox.has_text(concat_ws(' ', name, summary), :text))
  and (:position::integer is null or (rank, name) {beyond} (:position, :tiebreak::text))
order by rank {order}, name {order}
limit :limit::integer
