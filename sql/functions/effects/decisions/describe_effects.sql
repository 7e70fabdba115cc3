-- Says how each of these effects stands, for telling an operator why an action passed it over.
create or replace function signalbox.describe_effects(p_keys text[]) returns table (effect_key text, reason text)
language sql stable as $$
    select k.key,
           case when f.id is null then 'there is no such effect'
                when f.is_erased then 'its data was erased'
                when f.owner is not null then 'it is being sent'
                when f.digest_id is not null and (select true from signalbox.effect_ledger where id = f.digest_id) is null
                then 'its digest has been removed'
                when signalbox.lacks_events(coalesce(f.digest_id, f.id)) then 'some events of its digest have been removed'
                when f.status = 'duplicate_suppressed' or f.settled_by is null then 'it is ' || f.status
                when f.status = 'discarded' or f.status = 'delivered' and f.cause <> 'attempt'
                then format('already %s by %s at %s', case f.status when 'delivered' then 'marked delivered' else f.status end,
                            f.settled_by, to_char(f.settled_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI:SS "UTC"'))
                else format('already sent again by %s, and now %s', f.settled_by, f.status) end
           || case when c.removed then ', on a channel that has been removed' else '' end
    from unnest(p_keys) with ordinality k(key, n)
    left join lateral (select * from signalbox.ledger_rows where effect_key = k.key offset 0) f on true
    left join signalbox.channels c on c.id = f.channel_id
    order by k.n
$$;
