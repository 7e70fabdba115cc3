-- The channels and workflows that p_document knows by a former name, as [{section, name, now}].
create or replace function signalbox.undone_renames(p_document jsonb) returns jsonb
language sql stable as $$
    select coalesce(jsonb_agg(jsonb_build_object('section', section, 'name', former, 'now', name)), '[]')
    from (select 'channels' as section, name, former_names from signalbox.channels
          union all
          select 'workflows', name, former_names from signalbox.tasks) renamed, unnest(former_names) former
    where p_document -> section ? former and not p_document -> section ? name
$$;
