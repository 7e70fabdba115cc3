-- What an erasure covers, where the data has been sent, and what becomes of open work.
create or replace function signalbox.count_copies(p_copies signalbox.descendant[], p_is_whole boolean)
returns setof signalbox.erasure_count
language sql stable as $$
    with own as materialized (
        select distinct event_id, execution_id, effect_id from unnest(p_copies) where is_own
    )
    select what, target, count(*) from (
        select 'events', name from signalbox.event_log
        where id = any (array(select event_id from unnest(p_copies) where event_id = root or is_own and p_is_whole))
          and (not engine_born or id in (select root from unnest(p_copies)))
        union all
        select what, task
        from own, lateral (select * from signalbox.executions where id = own.execution_id offset 0) x,
             unnest(array['executions', case when x.finished_at is null then case when p_is_whole then 'cancelled' else 'running' end end]) what
        union all
        select what, (select name from signalbox.channels where id = f.channel_id)
        from own, lateral (select * from signalbox.ledger_rows where id = own.effect_id and original_key is null and not engine_born offset 0) f,
             unnest(array['effects',
                          case when f.status = 'delivered' or f.has_arrived then 'sent'
                               when f.status = 'ambiguous' or f.unclear_since is not null or f.owner is not null then 'maybe_sent' end,
                          case when f.status in ('pending', 'failed', 'ambiguous') then
                              case when p_is_whole and f.id in (select effect_id from signalbox.whole_copies(p_copies))
                                   then 'discarded' else 'unsent' end end]) what) counted(what, target)
    where what is not null group by 1, 2 order by 1, 2
$$;
