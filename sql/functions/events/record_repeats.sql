-- For emits that have been through the insert: returns, in order, the event that stands for each, and
-- appends a dedupe hit for those that lost to a key. It must be a statement of its own, because under
-- READ COMMITTED only a new statement sees the row of the transaction that the insert waited for.
create or replace function signalbox.record_repeats(
    p_name text, p_ids uuid[], p_dedupe_keys text[], p_payloads jsonb[], p_ids_are_the_callers boolean)
returns uuid[]
language plpgsql volatile as $$
declare
    v_ids   uuid[];
    v_clash text;
begin
    -- The caller stores those whose key is set free here, as it does when maintenance has freed one.
    if exists (select from signalbox.alert_terms t
               where event_name = p_name or exists (select from unnest(t.firing_events) pattern where signalbox.name_fits(pattern, p_name))) then
        update signalbox.event_log set key_release = seq
        where id = any (array(
            select (e).id from (select e from signalbox.event_log e
                                where key_hash = any (array(select signalbox.key_hash(key) from unnest(p_ids, p_dedupe_keys) i(id, key)
                                                            where (select true from signalbox.event_log where id = i.id) is null)) offset 0) holders
            where (e).name = p_name and (e).key_release = 0 and signalbox.is_overtaken(e)));
    end if;
    with found as (
        select i.n, i.id, i.payload, same_id.name as name_under_id, holder.id as holder_id,
               -- Kept beside an erased event, a repeat's payload would bring the data back.
               holder.erased is null and holder.payload <> i.payload as differs
        from unnest(p_ids, p_dedupe_keys, p_payloads) with ordinality i(id, dedupe_key, payload, n)
        left join lateral (select e.name from signalbox.event_log e where e.id = i.id limit 1) same_id on true
        left join lateral (
            select e.id, e.payload, e.name, e.erased from signalbox.event_log e
            where same_id.name is null and e.key_hash = signalbox.key_hash(i.dedupe_key) and e.key_release = 0
            offset 0) holder on holder.name = p_name
    ), hits as (
        insert into signalbox.dedupe_hit_log (hit_at, event_id, request_id, payload_differs, name, payload)
        select signalbox.now(), holder_id, case when p_ids_are_the_callers then id end, differs, p_name,
               case when differs and octet_length(payload::text) <= 65536 then payload end
        from found where holder_id is not null order by n
        on conflict do nothing
        returning hit_at
    ), counted as (
        insert into signalbox.counter_deltas
        select max(hit_at), count(*), 'dedupe_hits', p_name from hits having count(*) > 0
    )
    select array_agg(case when name_under_id is null then holder_id else id end order by n),
           min(format('the id %s already belongs to an event named "%s"', id, name_under_id)) filter (where name_under_id <> p_name)
    into v_ids, v_clash
    from found;

    if v_clash is not null then
        raise '%', v_clash using errcode = 'SB409';
    end if;
    return v_ids;
end
$$;
