-- Makes a digest of its own for each other destination that a digest's events have under the channel's present settings.
-- One that may have arrived becomes ambiguous in place of that, as its parts would have new ids. The caller has locked it.
create or replace function signalbox.split_digest(p_id bigint) returns void
language plpgsql volatile as $$
declare
    v_digest record;
    v_part   record;
begin
    select o.*, f.route, f.template, c.version_id as present_version_id, signalbox.destination_paths(c.settings, f.template) as paths
    into v_digest
    from signalbox.open_effects o, signalbox.effect_ledger f, signalbox.channels c
    where o.effect_id = p_id and f.id = p_id and c.id = o.channel_id;

    for v_part in
        select min(id) as id, array_agg(id) as ids, sum(octet_length((scope -> 'event')::text)) as bytes
        from signalbox.parts_of_digest(p_id), signalbox.effect_scope(event_id, null, null) scope
        where v_digest.paths <> '{}' and scope #> '{event,payload}' <> '"[erased]"'
        group by signalbox.destination_of(v_digest.paths, scope) order by min(id) offset 1
    loop
        if v_digest.unclear_since is not null then
            perform signalbox.give_up_effects(array[p_id], 'apply', null, 'its events no longer have one destination');
            return;
        end if;
        delete from signalbox.digest_members where effect_id = v_part.id;
        update signalbox.digest_members set digest_id = v_part.id where effect_id = any (v_part.ids);
        update signalbox.digests set size = size - cardinality(v_part.ids), bytes = bytes - v_part.bytes where effect_id = p_id;
        insert into signalbox.digests
        select v_part.id, opened_at, null, cardinality(v_part.ids), v_part.bytes, v_digest.present_version_id, event_names
        from signalbox.digests where effect_id = p_id;
        update signalbox.effect_ledger set route = v_digest.route, template = v_digest.template where id = v_part.id;
        update signalbox.open_effects
        set waits_for = 'worker', is_digest = true, is_large = true, due_at = v_digest.due_at, expires_at = v_digest.expires_at,
            ever_unclear = v_digest.ever_unclear, has_arrived = v_digest.has_arrived, unclear_since = null,
            reason = 'it was split off its digest, whose events no longer had one destination'
        where effect_id = v_part.id;
    end loop;
    update signalbox.digests set checked_version_id = v_digest.present_version_id where effect_id = p_id;
end
$$;
