-- Event definitions: all, or the one with :name.
select name, schema::text, fields::text, origin from signalbox.event_definitions
where :name::text is null or name = :name
order by origin = 'engine', name
