-- All open work by what it waits for, the longest backlog first. A backlog says how it is going.
with work as materialized (
    select *, signalbox.is_backlog(waits_for) as is_backlog,
           case when kind in ('execution', 'effect') then subject else 'internal' end as owner from signalbox.open_work
), backlogs as materialized (
    select kind, owner, signalbox.trend_in_words(case when kind in ('execution', 'effect') then kind else 'event' end, owner, sum(count)::bigint) as trend
    from work where is_backlog group by kind, owner
)
select concat_ws(' ', kind, subject, waits_for) as id, kind, subject, waits_for, count, is_backlog,
       greatest(signalbox.milliseconds(signalbox.statement_time() - oldest_at), 0) as oldest, case when is_backlog then trend end as trend
from work left join backlogs using (kind, owner)
order by not is_backlog, case when is_backlog and oldest_at < signalbox.statement_time() - interval '5 seconds' then oldest_at end,
         kind, subject, waits_for
