-- Puts new effects of one key, with their events' times, sizes and names, into its open digest. It opens the next when an
-- event was emitted after the window, or when one is full: at `max` events or 1 MiB. One that someone has locked is closed.
create or replace function signalbox.fill_digest(
    p_key_hash uuid, p_digest jsonb, p_ids bigint[], p_times timestamptz[], p_bytes integer[], p_names text[])
returns void
language plpgsql volatile as $$
declare
    c_most_bytes constant integer := 1048576;
    v_now     timestamptz := signalbox.now();
    v_max     integer := p_digest ->> 'max';
    v_open    record;
    v_next    integer := 1;
    v_from    integer;
begin
    select d.effect_id as id, d.size, d.bytes, o.due_at into v_open
    from (select * from signalbox.digests where key_hash = p_key_hash order by effect_id desc limit 1) d,
         lateral (select due_at from signalbox.open_effects where effect_id = d.effect_id and waits_for = 'window'
                  for no key update skip locked) o;
    loop
        if v_open.id is not null then
            v_from := v_next;
            while v_open.size < v_max and p_times[v_next] < v_open.due_at and v_open.bytes + p_bytes[v_next] <= c_most_bytes loop
                v_open.size := v_open.size + 1;
                v_open.bytes := v_open.bytes + p_bytes[v_next];
                v_next := v_next + 1;
            end loop;
            insert into signalbox.digest_members select unnest(p_ids[v_from : v_next - 1]), v_open.id;
            update signalbox.digests
            set size = v_open.size, bytes = v_open.bytes, event_names = array(select distinct unnest(event_names || p_names[v_from : v_next - 1]))
            where effect_id = v_open.id and v_next > v_from;
            update signalbox.open_effects set waits_for = 'worker', due_at = v_now
            where effect_id = v_open.id and (v_open.size >= v_max or v_next <= cardinality(p_ids));
        end if;
        exit when v_next > cardinality(p_ids);

        select p_ids[v_next] as id, 1 as size, p_bytes[v_next] as bytes, p_times[v_next] + (p_digest ->> 'window')::interval as due_at into v_open;
        with opened as (
            update signalbox.open_effects o
            set waits_for = 'window', due_at = v_open.due_at, is_digest = true, is_large = true,
                expires_at = greatest(v_open.due_at, v_now) + p.expires
            from signalbox.channel_policies p where o.effect_id = v_open.id and p.id = o.channel_id
            returning p.version_id
        )
        insert into signalbox.digests
        select v_open.id, p_times[v_next], p_key_hash, 1, v_open.bytes, version_id, array[p_names[v_next]] from opened;
        v_next := v_next + 1;
    end loop;
end
$$;
